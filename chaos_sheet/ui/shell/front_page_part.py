"""One titled list of the front page, on the screen."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.front_page.parts import Item, Part
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.link_list import LinkList, Targets
from chaos_sheet.ui.widgets.painted import Heading


class PartView(QWidget):
    """A heading with links beside it, and the first `most` open items of a part.

    If `unfolds`, one of the links shows every item, with those that are ticked off.
    """

    opened = Signal(str)
    """The id of the subject or place that the GM has opened."""
    ticked = Signal(object, bool)
    """An item, and whether it is now ticked."""

    def __init__(self, most: int, links: Sequence[QWidget] = (), unfolds: bool = True) -> None:
        super().__init__()
        self._most = most
        self._unfolds = unfolds
        self._part = Part("", "", (), "")
        self._shown: list[Item] = []
        self._just_ticked: set[Rule] = set()
        """These stay in view, so that the rows do not move under the pointer."""
        self._is_unfolded = False
        self.heading = Heading()
        self.list = LinkList("")
        self.when_empty = label(style="faint", font=theme.font(0.93, italic=True))
        self.when_empty.setIndent(4)
        self.more = button("", self._fold_or_unfold, style="link")
        self._links = row(STRETCH, self.more, *links, spacing=0)
        self.heading.setLayout(self._links)
        self.setLayout(column(self.heading, self.when_empty, self.list, spacing=3))
        self.list.link_followed.connect(self.opened)
        self.list.items.toggled.connect(self._tick)

    def show_part(self, part: Part) -> None:
        self._part = part
        self._show_title(part.title)
        wanted = [item for item in part.items if not item.ticked or item.rule in self._just_ticked]
        folded = wanted[: self._most + len(self._just_ticked)]
        self._shown = list(part.items) if self._is_unfolded else folded
        rows = []
        last_name = None
        for item in self._shown:
            repeats_date = part.is_dated and item.rule.name == last_name
            rows.append(_row(item, part.tip, is_named=not repeats_date))
            last_name = item.rule.name
        self.list.show_linked([item for item, _ in rows], [targets for _, targets in rows])
        self.list.setVisible(bool(self._shown))
        self.when_empty.setText(part.when_empty)
        self.when_empty.setVisible(not self._shown)
        self.more.setText("Show fewer" if self._is_unfolded else f"Show all {len(part.items)}")
        self.more.setVisible(self._unfolds and len(folded) < len(part.items))

    def start_afresh(self) -> None:
        """Folds the list, and lets go of the items that have been ticked off."""
        if self._is_unfolded or self._just_ticked:
            self._is_unfolded = False
            self._just_ticked.clear()
            self.show_part(self._part)

    def _show_title(self, title: str) -> None:
        self.heading.set_text(title)
        self.list.setAccessibleName(title)
        self.fit_text()

    def fit_text(self) -> None:
        title_width = self.heading.fontMetrics().horizontalAdvance(self.heading.text)
        self._links.setContentsMargins(title_width + 8, 0, 0, 0)

    def _fold_or_unfold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self.show_part(self._part)

    def _tick(self, row_number: int, ticked: bool) -> None:
        item = self._shown[row_number]
        if not self._is_unfolded:
            self._just_ticked.add(item.rule)
        self.ticked.emit(item, ticked)


def _row(item: Item, tip: str, is_named: bool) -> tuple[RichItem, Targets]:
    """Returns an item with its subjects in the accent colour and its places in italics."""
    rule = item.rule
    runs = []
    if is_named:
        runs.append((f"{rule.name}: ", TextStyle.ACCENT if rule.leads_to else TextStyle.NAME))
    targets = {0: rule.leads_to} if rule.leads_to else {}
    for words, link in item.pieces():
        style = TextStyle.BODY
        if link:
            targets[len(runs)] = link.id
            style = TextStyle.ASIDE if link.is_place else TextStyle.ACCENT
        runs.append((words, style))
    whole_tip = "\n\n".join(filter(None, (rule.why, tip)))
    return RichItem((RichLine(tuple(runs)),), whole_tip, ticked=item.ticked), targets
