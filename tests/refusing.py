from contextlib import contextmanager

import pytest

import wartable


@contextmanager
def refused_in(game, rule, words=""):
    """Expect a refusal that cites `rule`, which may leave out the game's part of its key."""
    with pytest.raises(wartable.Refused) as caught:
        yield
    assert caught.value.rule in (rule, f"{game}.{rule}"), str(caught.value)
    assert words in caught.value.reason
    assert caught.value.citation
