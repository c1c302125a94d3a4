"""Converts between the lengths of a text as Python counts it and as Qt does."""


def qt_length(text: str) -> int:
    """Returns the length in UTF-16 units, as Qt counts it: an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def python_length(text: str, units: int) -> int:
    """Returns how many characters are in the first so many UTF-16 `units` of the text."""
    encoded = text.encode("utf-16-le", "surrogatepass")
    prefix = encoded[: 2 * units].decode("utf-16-le", "ignore")
    return len(prefix)
