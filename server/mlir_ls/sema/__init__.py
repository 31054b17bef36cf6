"""What features and checks ask of a tree: what is where, and what it means."""
