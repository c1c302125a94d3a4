"""Printing to the terminal: lines of text, JSON and warnings."""

import json
import sys
from collections.abc import Iterable

from chaos_sheet.exchange.sheet_export.stat_block import printable


def print_lines(lines: Iterable[str]) -> None:
    """Prints the lines, without any control characters that a user's text has in them."""
    print("\n".join(map(printable, lines)).rstrip())


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def warn(message: str) -> None:
    print(f"chaos-sheet: warning: {printable(message)}", file=sys.stderr)
