"""The command line. It parses, calls the referee and shows."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from wartable.cli.commands import app
from wartable.engine.refusals import WartableError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console can show every name
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except WartableError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:  # Windows says EINVAL
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again at exit
        else:
            print(f"{error.filename or 'wartable'}: {error.strerror or error}.", file=sys.stderr)
    except Exception as error:
        if os.environ.get("WARTABLE_DEBUG"):
            raise
        print(f"wartable has a bug: {error!r}. Set WARTABLE_DEBUG=1 to see where.", file=sys.stderr)
    return 1


def _run(arguments: Sequence[str]) -> int:
    status = 0
    try:
        app(list(arguments), prog_name="wartable")
    except SystemExit as stop:
        status = int(stop.code or 0)
    print(end="", flush=True)
    return status
