"""Bringing other stations' work into a study."""
