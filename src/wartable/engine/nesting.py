"""A limit on lists and tables within each other, so that what is saved can always be shown and read back."""

MAX_NESTING = 32  # real orders and setups stay under 10


def nests_deeper(value: object, levels: int = MAX_NESTING) -> bool:
    if not isinstance(value, dict | list | tuple):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(nests_deeper(part, levels - 1) for part in parts)
