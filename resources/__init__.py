"""Package data, and the translated messages that every package shares."""
