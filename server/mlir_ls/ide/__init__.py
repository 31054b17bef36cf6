"""Editor features: a file for each, with plain data in and out."""
