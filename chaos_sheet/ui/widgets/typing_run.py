"""Dividing what is typed in a field into undo steps, as a text editor does."""

from typing import NamedTuple


class TextChange(NamedTuple):
    start: int
    removed: str
    inserted: str

    @property
    def end(self) -> int:
        """Where the cursor stands after it."""
        return self.start + len(self.inserted)


def change_between(old: str, new: str, cursor: int | None = None) -> TextChange:
    """The cursor's place after the change settles which of two like letters was typed."""
    most = min(len(old), len(new))
    after = _shared_start(old[::-1], new[::-1])
    if cursor is not None:
        after = min(after, max(0, len(new) - cursor))
    start = min(_shared_start(old, new), most - after)
    return TextChange(start, old[start : len(old) - after], new[start : len(new) - after])


class TypingRun:
    """Gives changes the same key while they are plain typing, or deleting, in one place."""

    def __init__(self) -> None:
        self._text = ""
        self._latest: TextChange | None = None
        self._key = object()

    def restart(self, text: str) -> None:
        """The field shows a text that was not typed."""
        self._text = text
        self._latest = None

    def key_for(self, text: str, cursor: int) -> object:
        change = change_between(self._text, text, cursor)
        if self._latest is None or not _continues(self._latest, change):
            self._key = object()
        self._text = text
        self._latest = change
        return self._key


def _continues(latest: TextChange, change: TextChange) -> bool:
    if change.inserted:
        is_one_more_key = len(change.inserted) == 1 and not change.removed
        was_typing = len(latest.inserted) == 1 and latest.inserted != "\n"
        return is_one_more_key and was_typing and change.start == latest.end
    was_deleting = len(latest.removed) == 1 and not latest.inserted
    return was_deleting and len(change.removed) == 1 and latest.start - change.start in (0, 1)


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))
