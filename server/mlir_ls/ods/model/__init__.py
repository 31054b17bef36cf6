"""Dialects, ops, types and attributes, as objects."""
