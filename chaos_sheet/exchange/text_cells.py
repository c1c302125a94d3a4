"""The apostrophe that makes a spreadsheet take a cell as text."""

import re

# A spreadsheet would run the first kind as a formula, and make the second a number or a date.
_NOT_TEXT = re.compile(r"\s*[-=+@']|\d[\d\s./:–-]*$")
_TEXT_APOSTROPHE = re.compile(r"^'(?=\s*[-=+@'\d])")


def marked_as_text(cell: str) -> str:
    """Returns the cell, after an apostrophe if a spreadsheet would not keep it as it is."""
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def without_text_mark(cell: str) -> str:
    """Returns the cell without the apostrophe that `marked_as_text` adds."""
    return _TEXT_APOSTROPHE.sub("", cell)
