"""Reading one item of a region: an op, a label or an alias."""
