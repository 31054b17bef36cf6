"""Which parts of two texts are the same IR."""
