"""Documents, kept parsed and checked as they are edited."""
