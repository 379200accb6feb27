"""Counting touching seeds in a photo."""
