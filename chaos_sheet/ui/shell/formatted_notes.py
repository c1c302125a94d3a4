"""What makes a box of text a note: formatting as it is typed, and links to follow."""

from itertools import islice

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QToolTip

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.note_links import LinkTargets, changed_names
from chaos_sheet.domain.sheets.notes import LINK
from chaos_sheet.ui.shell.name_completer import NameCompleter
from chaos_sheet.ui.widgets.fields import NotesEdit
from chaos_sheet.ui.widgets.note_highlighter import NoteHighlighter
from chaos_sheet.ui.widgets.system_keys import is_enter, key_name
from chaos_sheet.ui.widgets.text_lengths import python_length

_MOST_SUGGESTIONS = 40
_HOW_TO_WRITE = "**bold**, *italic*, # heading, - list, 1. list. Type [[ to link a sheet or place."
_HOW_TO_FOLLOW = "Click to open it, or press {keys} with the cursor on it."
_FOLLOW_KEYS = "Ctrl+Enter"
_NO_TARGET = "No sheet or place has this name."


class FormattedNotes(QObject):
    """Gives a `NotesEdit` Markdown and `[[Name]]` links. The box owns it, and keeps plain text."""

    link_followed = Signal(str)
    """Emitted with the id of a subject or a place."""

    def __init__(self, edit: NotesEdit, document: CampaignDocument) -> None:
        super().__init__(edit)
        self._edit = edit
        self._document = document
        self._campaign = document.campaign
        self._targets: LinkTargets | None = None
        """Built when a link first needs it, and dropped when a name changes."""
        self._pressed_id: str | None = None
        self.completer: NameCompleter | None = None
        """Made when the first link is typed."""
        self._highlighter = NoteHighlighter(edit, self._find)
        keys = key_name(_FOLLOW_KEYS)
        edit.setAccessibleDescription(f"{_HOW_TO_WRITE} {keys} opens the link at the cursor.")
        edit.installEventFilter(self)
        edit.typed.connect(self._offer_names)
        # The viewport is asked for at each use, as PySide may invalidate a wrapper that is kept.
        edit.viewport().setMouseTracking(True)
        edit.viewport().installEventFilter(self)
        document.changed.connect(self._follow_names)
        document.replaced.connect(self._follow_names)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            return watched is not self._edit and self._take_mouse(event)
        if isinstance(event, QKeyEvent):
            return kind is QEvent.Type.KeyPress and self._take_key(event)
        if isinstance(event, QHelpEvent) and watched is not self._edit:
            QToolTip.showText(event.globalPos(), self._tip_at(event.pos()), self._edit)
            return True
        if kind in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._highlighter.follow_cursor()
        elif kind in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and watched is self._edit:
            self._highlighter.rehighlight()
        return False

    def _take_key(self, event: QKeyEvent) -> bool:
        if not (is_enter(event) and event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            return False
        if id := self._find(_link_at(self._edit.textCursor())):
            self.link_followed.emit(id)
        return True

    def _take_mouse(self, event: QMouseEvent) -> bool:
        """Follows a link that is clicked. The box never sees the click, which would move text."""
        id = self._find(self._link_under(event.position().toPoint()))
        if event.type() is QEvent.Type.MouseMove:
            shape = Qt.CursorShape.PointingHandCursor if id else Qt.CursorShape.IBeamCursor
            self._edit.viewport().setCursor(shape)
            return self._pressed_id is not None
        if event.button() is not Qt.MouseButton.LeftButton:
            return False
        if event.type() is QEvent.Type.MouseButtonPress:
            self._pressed_id = id
            return id is not None
        pressed_id = self._pressed_id
        self._pressed_id = None
        if id and id == pressed_id:
            self.link_followed.emit(id)
        return pressed_id is not None

    def _link_under(self, point: QPoint) -> str:
        cursor = self._edit.cursorForPosition(point)
        # The nearest place for the cursor may be far off, at the end of a short line.
        reach = self._edit.fontMetrics().averageCharWidth()
        is_near = self._edit.cursorRect(cursor).adjusted(-reach, 0, reach, 0).contains(point)
        return _link_at(cursor, with_ends=False) if is_near else ""

    def _tip_at(self, point: QPoint) -> str:
        if link := self._link_under(point):
            how_to_follow = _HOW_TO_FOLLOW.format(keys=key_name(_FOLLOW_KEYS))
            return how_to_follow if self._find(link) else _NO_TARGET
        return _HOW_TO_WRITE

    def _link_targets(self) -> LinkTargets:
        if self._targets is None:
            self._campaign = self._document.campaign
            self._targets = LinkTargets(self._campaign)
        return self._targets

    def _find(self, link: str) -> str | None:
        return self._link_targets().find(link) if link else None

    def _follow_names(self) -> None:
        earlier = self._campaign
        self._campaign = self._document.campaign
        if self._targets is not None and changed_names(earlier, self._campaign):
            self._targets = None
            self._highlighter.rehighlight()

    def _offer_names(self, text: str) -> None:
        if self.completer is None and "[[" in text:
            self.completer = NameCompleter(self._edit, self._suggestions)
        if self.completer and self._edit.hasFocus():
            self.completer.offer()

    def _suggestions(self, typed: str) -> dict[str, str]:
        """Returns links by their lines in the list, where a follower's says whose he is."""
        targets = self._link_targets()
        subjects = self._document.campaign.subjects
        links = {}
        for id in islice(targets.matching(typed), _MOST_SUGGESTIONS):
            link = targets.link_to(id)
            leader = subjects.get(subjects[id].owner or "") if id in subjects else None
            links[f"{link} ({leader.name}'s)" if leader else link] = link
        return links


def _link_at(cursor: QTextCursor, with_ends: bool = True) -> str:
    """Returns the text of the link at a cursor, or "". `with_ends` counts one that it touches."""
    text = cursor.block().text()
    position = python_length(text, cursor.positionInBlock())
    for link in LINK.finditer(text):
        if link.start() < position < link.end() or (with_ends and position in link.span()):
            return link[1]
    return ""
