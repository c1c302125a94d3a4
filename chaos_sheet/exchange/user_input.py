"""Getting text from a user's file or paste, and errors that say where in it they are."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chaos_sheet.errors import UserError

PASTED_TEXT = "The pasted text"
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class ReadError(UserError):
    """An error that says where in the input it is. `errors_naming` adds which input that is."""


@contextmanager
def errors_naming(source: Path | str) -> Iterator[None]:
    """Puts a file's path, or `PASTED_TEXT`, in front of any `ReadError`."""
    try:
        yield
    except ReadError as error:
        raise UserError(f"{source}: {error}") from error


def first_bytes(path: Path, count: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise ReadError(f"cannot be read: {error.strerror}.") from error


def without_surrogates(text: str) -> str:
    """Returns the text with a question mark for each lone surrogate, which no file could hold."""
    return text.encode(errors="replace").decode()


def decoded(data: bytes, encoding: str | None, if_not_text: str) -> tuple[str, list[str]]:
    """Returns the text, and a note if its encoding had to be guessed.

    `if_not_text` is the message of the `ReadError` for a file that is not text at all.
    """
    import chardet

    is_detected = encoding is None
    if encoding is None:
        detected = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
        encoding = detected["encoding"]
        if encoding is None or data.startswith((b"%PDF", b"{\\rtf")):
            raise ReadError(if_not_text)
    try:
        text = without_surrogates(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ReadError(f"line {line}: this is not {encoding} text.") from error
    except (LookupError, ValueError) as error:
        advice = "Try utf-8, windows-1250, windows-1251, windows-1252, shift-jis or mac-roman."
        raise ReadError(f'"{encoding}" is no encoding of text. {advice}') from error
    is_plainly_unicode = text.encode() == data or data.startswith(_BYTE_ORDER_MARKS)
    if is_detected and not is_plainly_unicode:
        return text, [f"It was read as {encoding}. If its letters look wrong, name its encoding."]
    return text, []
