"""Designing a daemon, with its stat line and its cost worked out as he goes."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.daemons import assemble, with_design
from chaos_sheet.domain.games.crusade.entries import Base, Design, Ware
from chaos_sheet.domain.games.crusade.sheets.roster import daemon_fighter
from chaos_sheet.engine.requests import Option
from chaos_sheet.engine.tables import Entry, RuleError, Source, make_id
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.crusade.common import FighterView
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import GuardedDialog, form, option_list
from chaos_sheet.ui.widgets.messages import reporting
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.verdicts import show_faults

_MOST_REPEATS = 9


class Designer(GuardedDialog):
    def __init__(self, parent: QWidget, pack_editor: PackEditor) -> None:
        super().__init__(parent, "Design a daemon", "")
        self._pack_editor = pack_editor
        library = pack_editor.library
        self._designs = {each.id: each for each in library.entries(terms.DAEMONS, Design)}
        bases = library.entries(terms.BASES, Base)
        rewards = library.entries(terms.REWARDS, Ware)
        if not bases:
            raise RuleError(f"{terms.BASES} is empty.")
        self._blank = Design(
            home=terms.DAEMONS, id="", name="", source=Source.HOUSE, base=bases[0].id
        )
        self.start = combo(
            "Start from", [("Nothing", ""), *((d.name, id) for id, d in self._designs.items())]
        )
        self.name = QLineEdit()
        self.text = QLineEdit()
        self.base = combo(
            "Base", ((f"{b.name} ({b.cost}): {b.advances} slots", b.id) for b in bases)
        )
        self.reward = combo(
            "Reward", [("None", None), *((f"{r.name} ({r.favor})", r.id) for r in rewards)]
        )
        self.price = spin("Your own cost", 0, 99, 0)
        self.price.setSpecialValueText("As worked out")
        self.as_printed = QCheckBox("Keep the printed figures")
        self.advances = OptionsModel(self)
        self.flaws = OptionsModel(self)
        self.view = FighterView()
        self.cost = label(font=theme.font(1.4, bold=True))
        self.sum = label()
        self.mismatches = label(style="faint")
        self.faults = label()
        self._arrange()
        self._load()
        self.start.currentIndexChanged.connect(self._load)
        for signal in (self.advances.ticks_changed, self.flaws.ticks_changed):
            signal.connect(self._change_parts)
        for box in (self.base, self.reward):
            box.currentIndexChanged.connect(self._change_parts)
        for signal in (self.name.textChanged, self.text.textChanged, self.price.valueChanged):
            signal.connect(self._show)
        self.as_printed.toggled.connect(self._show)

    @property
    def is_changed(self) -> bool:
        return self.design != self._loaded

    @property
    def design(self) -> Design:
        """Under another name, it is another daemon."""
        first = self._first
        name = self.name.text().strip()
        is_same = bool(first.id) and name == first.name
        return evolve(
            first,
            id=first.id if is_same else make_id(name, self._designs),
            source=first.source if is_same else Source.HOUSE,
            name=name,
            text=self.text.text().strip(),
            base=self.base.currentData(),
            advances=tuple(id.partition(" ")[0] for id in self.advances.ticked),
            flaws=self.flaws.ticked,
            reward=self.reward.currentData(),
            printed=first.printed if self.as_printed.isChecked() else None,
            cost=self.price.value() or None,
        )

    def confirm(self) -> None:
        design = self.design
        with reporting(self, "The daemon was not kept."):
            self._pack_editor.put(
                f"Design {design.name}", [with_design(self._pack_editor.library, design)]
            )
            self.accept()

    def _arrange(self) -> None:
        fields = form(
            ("Start from", self.start),
            ("Name", self.name),
            ("Notes", self.text),
            ("Base", self.base),
            ("Reward", self.reward),
            ("Your own cost", self.price),
        )
        told = self.view, self.cost, self.sum, self.mismatches, self.faults
        left = panel(column(fields, self.as_printed, 6, *told, STRETCH))
        left.setFixedWidth(420)
        flaws = option_list("Flaws", self.flaws)
        flaws.setFixedHeight(170)
        advances = option_list("Advances", self.advances)
        lists = column(Heading("Advances", 1.4), advances, Heading("Flaws", 1.4), flaws, spacing=4)
        self.arrange(row(left, lists, spacing=20))
        self.resize(1200, 680)
        self.name.setFocus()

    def _load(self) -> None:
        first = self._first = self._designs.get(self.start.currentData(), self._blank)
        library = self._pack_editor.library
        self.advances.show(
            list(_each_time(library.entries(terms.ADVANCES, Ware), Counter(first.advances))),
            (f"{id} {n}" for id, count in Counter(first.advances).items() for n in range(count)),
        )
        flaws = library.entries(terms.FLAWS, Entry)
        self.flaws.show([Option(each.id, each.name, each.text) for each in flaws], first.flaws)
        for box, wanted in ((self.base, first.base), (self.reward, first.reward)):
            with QSignalBlocker(box):
                box.setCurrentIndex(max(0, box.findData(wanted)))
        self.name.setText(first.name)
        self.text.setText(first.text)
        self.price.setValue(first.cost or 0)
        self.as_printed.setChecked(first.printed is not None)
        self.as_printed.setVisible(first.printed is not None)
        self._loaded = self.design
        self._show()

    def _change_parts(self) -> None:
        """Printed figures would hide what the change does."""
        self.as_printed.setChecked(False)
        self._show()

    def _show(self) -> None:
        design = self.design
        daemon = assemble(self._pack_editor.library, design)
        self.view.show_fighter(daemon_fighter(daemon))
        self.cost.setText(f"Summoning cost: {daemon.written_cost}")
        summed = ", ".join(f"{what} {points:+d}" for what, points in daemon.price)
        self.sum.setText(f"{summed}. Slots used: {daemon.slots} of {daemon.base.advances}.")
        self.mismatches.setText(" ".join(daemon.mismatches))
        faults = list(daemon.broken_rules())
        others = (each.name.casefold() for each in self._designs.values() if each.id != design.id)
        lacks = "It needs a name of its own." * (
            not design.name or design.name.casefold() in others
        )
        show_faults(self.faults, faults, lacks)
        verb = "Change it" if design.id in self._designs else "Add it to the tables"
        self.ok.setText(f"{verb} anyway" if faults else verb)
        self.ok.setEnabled(not lacks)


def _each_time(advances: Iterable[Ware], taken: Counter[str]) -> Iterable[Option]:
    """One that may be repeated has a tick for each time."""
    for each in advances:
        for n in range(max(taken[each.id], min(each.most or 1, _MOST_REPEATS))):
            name = f"{each.name}{' again' * bool(n)} ({each.favor})"
            yield Option(f"{each.id} {n}", name, "" if n else each.text)
