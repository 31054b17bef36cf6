"""What upstream wrote in C++: a module for each dialect, named after it and loaded on its first use."""
