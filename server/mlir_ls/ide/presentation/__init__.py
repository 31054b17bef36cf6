"""What is shown over or beside the text."""
