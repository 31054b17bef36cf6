"""Cutting a piece of IR out of a big text, so that it stands alone."""
