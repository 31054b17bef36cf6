"""Reading what is broken, or has no known syntax."""
