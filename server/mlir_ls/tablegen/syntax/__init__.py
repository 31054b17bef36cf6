"""From the text of .td files to trees."""
