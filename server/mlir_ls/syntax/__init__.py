"""From text to a tree of ops, whatever the text holds. Names no dialect."""
