"""From landmarks to traits."""
