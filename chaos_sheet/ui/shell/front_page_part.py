"""One titled list of the front page, on the screen."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.front_page.parts import Item, Part
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList


class PartView(QWidget):
    """A heading, the first `most` open items of a part, and a row of links under them.

    If `unfolds`, one of the links shows every item, with those that are ticked off.
    """

    opened = Signal(str)
    """The id of the subject or place that the GM has opened."""
    ticked = Signal(object, bool)
    """An item's rule, and whether it is now ticked."""

    def __init__(
        self, name: str, most: int, links: Sequence[QWidget] = (), unfolds: bool = True
    ) -> None:
        super().__init__()
        self._most = most
        self._unfolds = unfolds
        self._part = Part("", name, (), "")
        self._shown: list[Item] = []
        self._just_ticked: set[Rule] = set()
        """These stay in view, so that the rows do not move under the pointer."""
        self._is_unfolded = False
        self.heading = Heading(name)
        self.list = RichList(name, fitted=True)
        self.caption = label(style="faint", font=theme.font(0.93, italic=True))
        self.caption.setIndent(4)
        self.more = button("", self._fold_or_unfold, style="link")
        self.more.setAccessibleName(f"{name}: show all or fewer")
        foot = row(self.more, *links, STRETCH, spacing=0)
        self.setLayout(column(self.heading, self.caption, self.list, foot, spacing=3))
        self.list.activated.connect(self._open)
        self.list.items.toggled.connect(self._tick)

    def show_part(self, part: Part) -> None:
        self._part = part
        wanted = [item for item in part.items if not item.ticked or item.rule in self._just_ticked]
        folded = wanted[: self._most + len(self._just_ticked)]
        self._shown = list(part.items) if self._is_unfolded else folded
        self.list.show_items([_rich_item(item) for item in self._shown])
        self.list.setVisible(bool(self._shown))
        self.caption.setText(part.caption if self._shown else part.when_empty)
        self.caption.setVisible(bool(self.caption.text()))
        self.more.setText("Show fewer" if self._is_unfolded else f"Show all {len(part.items)}")
        self.more.setVisible(self._unfolds and len(folded) < len(part.items))

    def start_afresh(self) -> None:
        """Folds the list, and lets go of the items that have been ticked off."""
        self._is_unfolded = False
        self._just_ticked.clear()
        self.show_part(self._part)

    def _fold_or_unfold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self.show_part(self._part)

    def _open(self, index: QModelIndex) -> None:
        if id := self._shown[index.row()].rule.leads_to:
            self.opened.emit(id)

    def _tick(self, row_number: int, ticked: bool) -> None:
        rule = self._shown[row_number].rule
        if not self._is_unfolded:
            self._just_ticked.add(rule)
        self.ticked.emit(rule, ticked)


def _rich_item(item: Item) -> RichItem:
    rule = item.rule
    name_style = TextStyle.ACCENT if rule.leads_to else TextStyle.NAME
    runs = ((f"{rule.name}  ", name_style), (rule.text, TextStyle.BODY))
    return RichItem((RichLine(runs),), rule.why, ticked=item.ticked)
