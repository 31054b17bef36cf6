"""Lines of text and positions in them."""
