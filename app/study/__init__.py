"""A study's folder: its database, its photos, and files in and out."""
