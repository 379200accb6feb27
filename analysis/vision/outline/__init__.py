"""The outline of a fish in a photo, and what follows from it."""
