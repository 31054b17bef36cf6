"""Every other process that we start."""
