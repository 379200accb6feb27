"""Photos, TPS files and tables of fish details, into a study."""
