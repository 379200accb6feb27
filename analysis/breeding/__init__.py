"""Condition, growth, selection and mean shapes of a breeding stock."""
