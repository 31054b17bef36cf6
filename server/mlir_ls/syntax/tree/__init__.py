"""What reading gives: nodes, their templates, and what is wrong with them."""
