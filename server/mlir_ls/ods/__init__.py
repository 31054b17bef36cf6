"""Definitions of ops, types and attributes: made from TableGen records, kept in a catalogue."""
