"""Reading a whole text, and keeping its tree in step with edits."""
