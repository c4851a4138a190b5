"""The command line. It parses, calls the referee and shows."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from wartable.cli.calculating import calculate
from wartable.engine.refusals import WartableError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console can show every name
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        print(end="", flush=True)
        return status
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
    words = [word for word in arguments if word != "--json"]
    if len(words) > 2 and arguments[0] == "calc" and not any(word.startswith("-") for word in words):
        # typer takes longer to start than the whole calculation, which has no flags for it to parse.
        calculate(words[1], words[2], words[3:], as_json="--json" in arguments)
        return 0

    from wartable.cli.commands import app

    try:
        app(list(arguments), prog_name="wartable")
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0
