"""From TableGen text to records."""
