"""Reading a pass log: what each pass changed, and where an op came from."""
