"""A study as a breeding stock."""
