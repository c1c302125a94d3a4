"""The grouping of keystrokes into undo steps, as in a text editor."""

from typing import NamedTuple


class TextChange(NamedTuple):
    """One edit of a text: at `start`, `removed` was replaced by `inserted`."""

    start: int
    removed: str
    inserted: str

    @property
    def end(self) -> int:
        """Where the cursor stands after the change."""
        return self.start + len(self.inserted)


def change_between(old: str, new: str, cursor: int | None = None) -> TextChange:
    """Returns the single edit that turns `old` into `new`.

    `cursor` is the cursor's place after the edit. It settles which of two like letters was typed.
    """
    shorter_length = min(len(old), len(new))
    suffix_length = _common_prefix_length(old[::-1], new[::-1])
    if cursor is not None:
        length_after_cursor = max(0, len(new) - cursor)
        suffix_length = min(suffix_length, length_after_cursor)
    start = min(_common_prefix_length(old, new), shorter_length - suffix_length)
    removed = old[start : len(old) - suffix_length]
    inserted = new[start : len(new) - suffix_length]
    return TextChange(start, removed, inserted)


class TypingRun:
    """A source of undo keys for one field.

    Changes share a key while they are plain typing, or deleting, in one place.
    """

    def __init__(self) -> None:
        self._text = ""
        self._latest: TextChange | None = None
        self._key = object()

    def restart(self, text: str) -> None:
        """Ends the run, because the field now shows a text that was not typed."""
        self._text = text
        self._latest = None

    def key_for(self, text: str, cursor: int) -> object:
        """Records the field's new text, and returns the key of the undo step that it is part of."""
        change = change_between(self._text, text, cursor)
        if self._latest is None or not _continues(self._latest, change):
            self._key = object()
        self._text = text
        self._latest = change
        return self._key


def _continues(latest: TextChange, change: TextChange) -> bool:
    """Returns whether `change` belongs in the same undo step as `latest`."""
    if change.inserted:
        is_one_more_key = len(change.inserted) == 1 and not change.removed
        was_typing = len(latest.inserted) == 1 and latest.inserted != "\n"
        return is_one_more_key and was_typing and change.start == latest.end
    was_deleting = len(latest.removed) == 1 and not latest.inserted
    # Delete removes at the same place, and Backspace one place earlier.
    is_adjacent = latest.start - change.start in (0, 1)
    return was_deleting and len(change.removed) == 1 and is_adjacent


def _common_prefix_length(first: str, second: str) -> int:
    for position, (first_letter, second_letter) in enumerate(zip(first, second, strict=False)):
        if first_letter != second_letter:
            return position
    return min(len(first), len(second))
