"""A document's problems, as the user sees them."""
