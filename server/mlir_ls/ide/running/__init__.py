"""What is given to the programs that the user asks us to run, and what is made of their output."""
