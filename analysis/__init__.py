"""Measurements and statistics on plain arrays and tables."""
