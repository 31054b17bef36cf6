"""Each module has `add_command(add_parser)`, whose parser sets `run` to a function of the options."""
