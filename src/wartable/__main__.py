"""`python -m wartable`."""

import sys

from wartable.cli import main

if __name__ == "__main__":
    sys.exit(main())
