"""Checks that stop a mistyped output name from overwriting a file of another kind."""

import re
from pathlib import Path

from chaos_sheet.storage.files import FileError, first_bytes

_CAMPAIGN_OR_TABLE = re.compile(rb"^format *= *\d", re.MULTILINE)
_OTHER_KINDS = (b"%PDF", b"{\\rtf")


def check_is_pdf_or_free(path: Path) -> None:
    """Raises `FileError` unless the file is a PDF, is empty or does not exist."""
    start = first_bytes(path, 5)
    if start and start != b"%PDF-":
        raise FileError(path, "this is not a PDF, so it was not replaced. Choose another name.")


def check_is_export_or_free(path: Path) -> None:
    """Raises `FileError` unless an exported table may be written here.

    It may replace any plain text file other than a campaign or one of a pack's table files.
    """
    start = first_bytes(path, 4096)
    is_plain_text = b"\0" not in start and not start.startswith(_OTHER_KINDS)
    if not is_plain_text or _CAMPAIGN_OR_TABLE.search(start):
        problem = "this is not an exported table, so it was not replaced. Choose another name."
        raise FileError(path, problem)
