"""The form in which definitions are stored and passed between processes."""

from typing import Any

Json = Any
"""A dialect's entry in a catalogue, or some part of one."""
