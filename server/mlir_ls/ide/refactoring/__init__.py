"""The features that change the text."""
