"""An op, a type, an attribute or a pass across a project: its `.td` file, its tests and its C++."""
