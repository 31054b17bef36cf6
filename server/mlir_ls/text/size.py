"""The most text that is read. Its tree takes several times as much memory."""

LARGEST_FILE = 250_000_000
TOO_LARGE = f"the file is larger than the limit of {LARGEST_FILE // 10**6} MB"
