"""What a program means, beyond whether it is valid."""
