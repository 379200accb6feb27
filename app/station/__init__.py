"""Weigh, photograph, save."""
