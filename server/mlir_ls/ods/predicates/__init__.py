"""The C++ in constraints, as far as it has a meaning here."""
