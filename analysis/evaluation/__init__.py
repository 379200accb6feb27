"""Held-out scores, the choice of a method, and saved models."""
