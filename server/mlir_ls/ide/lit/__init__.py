"""The comments of a lit test: expected errors and FileCheck directives."""
