"""The one kind of undo step, for campaigns and for packs."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QUndoCommand, QUndoStack

T = TypeVar("T")
_MERGEABLE = 1
_NEVER_MERGED = -1


class UndoStep(QUndoCommand, Generic[T]):
    """An undo step that holds a value before and after a change, so that redo never rolls again.

    `apply` is called with `after` when the step is pushed or redone, and with `before` when it is
    undone. Consecutive steps with the same `merge_key` become one, so that typing a word is one
    step. A step whose key is None never merges.
    """

    def __init__(
        self, text: str, apply: Callable[[T], None], before: T, after: T, merge_key: object = None
    ) -> None:
        # The text goes into a menu, where a lone ampersand marks a shortcut.
        super().__init__(text.replace("&", "&&"))
        self._apply = apply
        self.before = before
        self.after = after
        self.merge_key = merge_key

    def id(self) -> int:
        return _NEVER_MERGED if self.merge_key is None else _MERGEABLE

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, UndoStep) and other.merge_key == self.merge_key):
            return False
        self.after = other.after
        self.setObsolete(self.after == self.before)
        return True

    def redo(self) -> None:
        self._apply(self.after)

    def undo(self) -> None:
        self._apply(self.before)


def step_to_merge_with(stack: QUndoStack, merge_key: object) -> UndoStep[Any] | None:
    """Returns the latest step, if a new one with this key would become part of it."""
    latest = stack.command(stack.index() - 1)
    if merge_key is not None and isinstance(latest, UndoStep) and latest.merge_key == merge_key:
        return latest
    return None
