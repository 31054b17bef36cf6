"""Syntax and rules that several dialects share."""
