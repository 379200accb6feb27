"""Suggested landmarks, learned from a few marked fish. Start at `suggester`."""
