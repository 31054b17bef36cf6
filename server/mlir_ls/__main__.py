import sys

if not sys.flags.safe_path:
    del sys.path[0]  # The current folder may be a checkout, whose Python must not run.

from .cli import main

sys.exit(main())
