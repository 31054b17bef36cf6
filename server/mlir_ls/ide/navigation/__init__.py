"""Getting about: definitions, references, outlines and ranges."""
