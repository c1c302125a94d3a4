"""Checks that a slip in the name of an output file cannot destroy a file of another kind."""

import re
from pathlib import Path

from chaos_sheet.storage.files import FileError, first_bytes

_CAMPAIGN_OR_TABLE = re.compile(rb"^format *= *\d", re.MULTILINE)
_OTHER_KINDS = (b"%PDF", b"{\\rtf")


def check_is_pdf_or_free(path: Path) -> None:
    start = first_bytes(path, 5)
    if start and start != b"%PDF-":
        raise FileError(path, "this is not a PDF, so it was not replaced. Choose another name.")


def check_is_export_or_free(path: Path) -> None:
    """An exported table may replace plain text, but for a campaign or a table file."""
    start = first_bytes(path, 4096)
    if b"\0" in start or start.startswith(_OTHER_KINDS) or _CAMPAIGN_OR_TABLE.search(start):
        problem = "this is not an exported table, so it was not replaced. Choose another name."
        raise FileError(path, problem)
