"""The gauge under a token, on a table or a map."""


def gauge(health: float | None, full: int) -> tuple[int, str] | None:
    """For a health from 0 to 1: the length of its bar, and the bar's class."""
    if health is None:
        return None
    return round(full * health), ("failing", "worn", "sound")[min(int(health * 3), 2)]
