"""Each handler converts its parameters, asks `ide`, and converts the answer. All modules here are loaded."""
