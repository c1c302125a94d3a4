"""Turning a user's file into text."""

from chaos_sheet.exchange.table_import.types import ReadError


def decoded(data: bytes, encoding: str | None, if_not_text: str) -> tuple[str, list[str]]:
    """Returns the text, and a note if its encoding had to be guessed.

    `if_not_text` is the message of the `ReadError` for a file that is not text at all.
    """
    import chardet

    notes = []
    if encoding is None:
        detected = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
        encoding = detected["encoding"]
        if encoding is None or data.startswith((b"%PDF", b"{\\rtf")):
            raise ReadError(if_not_text)
        if not (data.isascii() or encoding.upper().startswith("UTF")):
            notes.append(
                f"It was read as {encoding}. If its letters look wrong, name its encoding."
            )
    try:
        return data.decode(encoding), notes
    except LookupError as error:
        advice = "Try utf-8, windows-1250, windows-1251, windows-1252, shift-jis or mac-roman."
        raise ReadError(f'"{encoding}" is no encoding of text. {advice}') from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ReadError(f"line {line}: this is not {encoding} text.") from error
