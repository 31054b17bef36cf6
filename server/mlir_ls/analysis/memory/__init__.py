"""What ops do with buffers: which may be the same, what depends on what, and the faults in that."""
