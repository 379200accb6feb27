"""Quality checks on a study."""
