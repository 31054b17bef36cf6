"""The features of `.td` files."""
