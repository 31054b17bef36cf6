"""The checks on a tree of ops. Names no dialect."""
