"""Texts that are open, kept parsed and checked as they are edited."""
