"""Errors and their size, on plain arrays: outliers, repeatability and bias."""
