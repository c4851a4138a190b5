"""The command line, run in this process."""

import json

from wartable.cli import main


class Shell:
    def __init__(self, capsys):
        self._capsys = capsys

    def _run(self, arguments):
        return main([str(argument) for argument in arguments]), *self._capsys.readouterr()

    def __call__(self, *arguments):
        """What a command that must succeed prints."""
        status, out, err = self._run(arguments)
        assert (status, err) == (0, "")
        return out

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def error(self, *arguments):
        """What a command that must fail says."""
        status, out, err = self._run(arguments)
        assert status != 0
        assert out == ""
        assert "Traceback" not in err
        return err
