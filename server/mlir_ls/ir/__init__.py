"""Types, attributes and affine expressions: immutable, interned and printable."""
