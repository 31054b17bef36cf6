"""A project on disk: where it is, its settings, its files, and what they define."""
