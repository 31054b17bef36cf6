"""The Language Server Protocol: the only code that imports pygls or lsprotocol."""
