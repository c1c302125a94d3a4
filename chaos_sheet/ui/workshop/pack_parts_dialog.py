"""The base of the dialogs in which the GM ticks some of a pack's tables and entries."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from chaos_sheet.controllers.packs.installed import InstalledPack
from chaos_sheet.controllers.packs.parts import Part, parts_of
from chaos_sheet.engine.tables import Table
from chaos_sheet.ui.widgets.basics import Part as LayoutPart
from chaos_sheet.ui.widgets.basics import label, row
from chaos_sheet.ui.widgets.forms import GuardedDialog
from chaos_sheet.ui.widgets.line_table import LineTable

_MOST_UNFOLDED = 5


class PackPartsDialog(GuardedDialog):
    """A pack's contents with tick boxes, beside a list of what would happen to each."""

    asks_before_discarding = False

    def __init__(self, parent: QWidget, title: str, verb: str, pack: InstalledPack) -> None:
        super().__init__(parent, title, verb)
        self.pack = pack
        self.tree = QTreeWidget()
        self.tree.setAccessibleName(f"In {pack.name}")
        self.tree.setHeaderHidden(True)
        self.tree.setObjectName("framed")
        self.everything = _add_item(self.tree, "Everything")
        self.items: dict[Part, QTreeWidgetItem] = {}
        self._fill_tree()
        self.outcome = LineTable("What goes", ("What goes", "Note"), widest=0)
        self.summary = label()
        self.resize(900, 600)
        # Ticking a catalogue changes each of its entries in turn. One look afterwards is enough.
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.show_outcome)
        self.tree.itemChanged.connect(lambda: self._timer.start(0))

    @property
    def ticked(self) -> list[Part]:
        checked = Qt.CheckState.Checked
        return [part for part, item in self.items.items() if item.checkState(0) is checked]

    def arrange_with(self, hint: str, *options: LayoutPart) -> None:
        """Lays the dialog out, with these options beneath the lists."""
        lists = row(self.tree, self.outcome, spacing=14)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        self.arrange(label(hint, "faint"), lists, *options, self.summary)
        self.show_outcome()

    def show_outcome(self) -> None:
        raise NotImplementedError

    def _fill_tree(self) -> None:
        for file in sorted(self.pack.files.values(), key=lambda file: file.name.casefold()):
            parts = parts_of(self.pack, file)
            parent = self.everything
            if not isinstance(file, Table):
                parent = _add_item(self.everything, file.name)
                parent.setExpanded(len(parts) <= _MOST_UNFOLDED)
            for part in parts:
                text = f"{part.name} (my book)" if part.has_book_text else part.name
                self.items[part] = _add_item(parent, text)
        self.everything.setExpanded(True)


def _add_item(parent: QTreeWidget | QTreeWidgetItem, text: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [text])
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate)
    item.setCheckState(0, Qt.CheckState.Unchecked)
    return item
