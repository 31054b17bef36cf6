"""From those trees to records."""
