"""The parts of the server that have state, or work of their own under the scheduler."""
