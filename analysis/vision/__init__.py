"""Finding things in photos."""
