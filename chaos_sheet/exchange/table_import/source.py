"""The first stage of reading cells: a file's bytes, or a text's lines, within the limits."""

import re
from pathlib import Path

from chaos_sheet.exchange.table_import.types import (
    MAX_LINE_LENGTH,
    MAX_LINES,
    MAX_MEGABYTES,
    MAX_ROWS,
    SourceLine,
)
from chaos_sheet.exchange.user_input import ReadError, first_bytes

DELIMITED_SUFFIXES = (".csv", ".tsv", ".tab")
_MOST_BYTES = MAX_MEGABYTES * 1_000_000


def file_bytes(path: Path) -> bytes:
    """Returns all of a file. Raises `ReadError` if it is unreadable or too large."""
    data = first_bytes(path, _MOST_BYTES + 1)
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > _MOST_BYTES:
        raise ReadError(f"it is larger than the limit of {MAX_MEGABYTES} MB.")


def is_workbook(data: bytes) -> bool:
    """Returns whether a file is a zip archive, as .xlsx and .ods files are."""
    return data.startswith(b"PK\x03\x04")


def source_lines(text: str) -> list[SourceLine]:
    """Returns each line with its place, such as "line 7". Blank ones are included."""
    texts = re.split(r"\r{0,2}\n|\r", text.rstrip(), maxsplit=MAX_LINES)
    if len(texts) > MAX_LINES:
        limits = f"{MAX_LINES:,} lines a file and {MAX_ROWS:,} rows a table"
        raise ReadError(f"line {len(texts):,}: it is longer than the limit of {limits}.")
    for number, line_text in enumerate(texts, start=1):
        if len(line_text) > MAX_LINE_LENGTH:
            limit = f"{MAX_LINE_LENGTH:,} characters"
            raise ReadError(f"line {number}: it is longer than the limit of {limit}.")
    return [
        SourceLine(f"line {number}", line_text) for number, line_text in enumerate(texts, start=1)
    ]
