"""PIT tag readers, and the spellings of a tag."""
