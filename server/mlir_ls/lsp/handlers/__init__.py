"""Each handler converts its parameters, asks `ide`, and converts the answer. The server collects them all."""
