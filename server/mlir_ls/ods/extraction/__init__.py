"""From TableGen's records to a catalogue."""
