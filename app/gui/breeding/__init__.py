"""The Breeding page."""
