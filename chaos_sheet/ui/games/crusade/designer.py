"""The dialog for designing a daemon."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.daemons import assemble, with_design
from chaos_sheet.domain.games.crusade.entries import Base, Design, MeleeWeapon, Ware
from chaos_sheet.domain.games.crusade.flaws import APPROVAL, idle_flaws
from chaos_sheet.domain.games.crusade.sheets.roster import daemon_fighter, price_breakdown
from chaos_sheet.engine.requests import Option
from chaos_sheet.engine.tables import Entry, RuleError, Source, make_id
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.crusade.common import FighterView
from chaos_sheet.ui.games.crusade.daemon_dialog import DaemonDialog
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import GuardedDialog, form, option_list
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.verdicts import show_faults

_MOST_REPEATS = 9
_WEAPONS_HINT = "Each adds its price to the cost, and takes no slot."


class Designer(GuardedDialog):
    """A dialog that works out a daemon's stat line and cost, and saves it to the tables."""

    def __init__(self, parent: QWidget, pack_editor: PackEditor) -> None:
        super().__init__(parent, "Design a daemon", "")
        self._pack_editor = pack_editor
        library = pack_editor.library
        self._designs = {design.id: design for design in library.entries(table_ids.DAEMONS, Design)}
        bases = library.entries(table_ids.BASES, Base)
        rewards = library.entries(table_ids.REWARDS, Ware)
        if not bases:
            raise RuleError(f"{table_ids.BASES} is empty.")
        self._blank = Design(
            home=table_ids.DAEMONS, id="", name="", source=Source.MINE, base=bases[0].id
        )
        design_choices = [(design.name, id) for id, design in self._designs.items()]
        self.start = combo("Start from", [("Nothing", ""), *design_choices])
        self.name = QLineEdit()
        self.text = QLineEdit()
        base_choices = [
            (f"{base.name} ({base.cost}): {base.advances} slots", base.id) for base in bases
        ]
        self.base = combo("Base", base_choices)
        reward_choices = [(f"{reward.name} ({reward.favor})", reward.id) for reward in rewards]
        self.reward = combo("Reward", [("None", None), *reward_choices])
        self.price = spin("Your own cost", 0, 99, 0)
        self.price.setSpecialValueText("As worked out")
        self.as_printed = QCheckBox("Keep the printed figures")
        self.advances = OptionsModel(self)
        self.flaws = OptionsModel(self)
        held = {id for design in self._designs.values() for id in design.weapons}
        self.weapons = {
            weapon.id: spin(weapon.name, 0, _MOST_REPEATS, 0, f"{weapon.name}: ")
            for weapon in library.entries(table_ids.MELEE, MeleeWeapon)
            if not weapon.hands or weapon.id in held
        }
        self.view = FighterView()
        self.cost = label(font=theme.font(1.4, bold=True))
        self.breakdown = label()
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
        for weapon_box in self.weapons.values():
            weapon_box.valueChanged.connect(self._show)
        self.as_printed.toggled.connect(self._show)

    @property
    def is_changed(self) -> bool:
        return self.design != self._loaded

    @property
    def design(self) -> Design:
        """Returns the design as it now stands. Renaming it makes it a new daemon."""
        original = self._original
        name = self.name.text().strip()
        is_same = bool(original.id) and name == original.name
        weapons = Counter({id: box.value() for id, box in self.weapons.items()})
        return evolve(
            original,
            id=original.id if is_same else make_id(name, self._designs),
            source=original.source if is_same else Source.MINE,
            name=name,
            text=self.text.text().strip(),
            base=self.base.currentData(),
            advances=tuple(option_id.partition(" ")[0] for option_id in self.advances.ticked),
            flaws=self.flaws.ticked,
            reward=self.reward.currentData(),
            weapons=tuple(weapons.elements()),
            printed=original.printed if self.as_printed.isChecked() else None,
            cost=self.price.value() or None,
        )

    def confirm(self) -> None:
        design = self.design
        with report_user_errors(self, "The daemon was not kept."):
            catalogue = with_design(self._pack_editor.library, design)
            self._pack_editor.put(f"Design {design.name}", [catalogue])
            daemon = assemble(self._pack_editor.library, design)
            self.accept()
            parent = self.parentWidget()
            assert parent is not None
            DaemonDialog(parent, daemon).open()

    def _arrange(self) -> None:
        fields = form(
            ("Start from", self.start),
            ("Name", self.name),
            ("Notes", self.text),
            ("Base", self.base),
            ("Reward", self.reward),
            ("Your own cost", self.price),
        )
        results = (self.view, self.cost, self.breakdown, self.mismatches)
        left = panel(column(fields, self.as_printed, 6, *results, STRETCH))
        left.setFixedWidth(pane_width(420))
        self.faults.setMinimumWidth(820)
        flaws = option_list("Flaws", self.flaws)
        flaws.setFixedHeight(170)
        advances = option_list("Advances", self.advances)
        weapons = row(
            label("Weapons", wrap=False), *self.weapons.values(), label(_WEAPONS_HINT, "faint")
        )
        weapons.setStretch(weapons.count() - 1, 1)
        lists = column(
            Heading("Advances", 1.4),
            advances,
            weapons,
            Heading("Flaws", 1.4),
            label(APPROVAL, "faint"),
            flaws,
            spacing=4,
        )
        body = row(left, lists, spacing=20)
        self.arrange(body, beside_buttons=[self.faults])
        self.resize(1200, 680)
        self.name.setFocus()

    def _load(self) -> None:
        """Fills the form from the design chosen under "Start from"."""
        original = self._designs.get(self.start.currentData(), self._blank)
        self._original = original
        library = self._pack_editor.library
        taken = Counter(original.advances)
        ticked = []
        for advance_id, times in taken.items():
            ticked += [_option_id(advance_id, repeat) for repeat in range(times)]
        advances = library.entries(table_ids.ADVANCES, Ware)
        self.advances.show(list(_advance_options(advances, taken)), ticked)
        flaws = library.entries(table_ids.FLAWS, Entry)
        self.flaws.show([Option(flaw.id, flaw.name, flaw.text) for flaw in flaws], original.flaws)
        for box, wanted in ((self.base, original.base), (self.reward, original.reward)):
            with QSignalBlocker(box):
                box.setCurrentIndex(max(0, box.findData(wanted)))
        for weapon_id, weapon_box in self.weapons.items():
            with QSignalBlocker(weapon_box):
                weapon_box.setValue(original.weapons.count(weapon_id))
        self.name.setText(original.name)
        self.text.setText(original.text)
        self.price.setValue(original.cost or 0)
        self.as_printed.setChecked(original.printed is not None)
        self.as_printed.setVisible(original.printed is not None)
        self._loaded = self.design
        self._show()

    def _change_parts(self) -> None:
        """Drops the printed figures, which would hide what the change does."""
        self.as_printed.setChecked(False)
        self._show()

    def _show(self) -> None:
        design = self.design
        daemon = assemble(self._pack_editor.library, design)
        self.view.show_fighter(daemon_fighter(daemon))
        self.cost.setText(f"Summoning cost: {daemon.written_cost}")
        self.breakdown.setText(price_breakdown(daemon))
        self.mismatches.setText(" ".join(daemon.mismatches))
        faults = [*daemon.broken_rules(), *idle_flaws(daemon)]
        other_names = {
            other.name.casefold() for other in self._designs.values() if other.id != design.id
        }
        needs_name = not design.name or design.name.casefold() in other_names
        show_faults(self.faults, faults, "It needs a name of its own." if needs_name else "")
        verb = "Change it" if design.id in self._designs else "Add it to the tables"
        self.ok.setText(f"{verb} anyway" if faults else verb)
        self.ok.setEnabled(not needs_name)


def _advance_options(advances: Iterable[Ware], taken: Counter[str]) -> Iterable[Option]:
    """Yields an option for each time that each advance may be taken, or already has been."""
    for advance in advances:
        times_allowed = min(advance.most or 1, _MOST_REPEATS)
        for repeat in range(max(taken[advance.id], times_allowed)):
            option_id = _option_id(advance.id, repeat)
            if repeat == 0:
                yield Option(option_id, f"{advance.name} ({advance.favor})", advance.text)
            else:
                yield Option(option_id, f"{advance.name} again ({advance.favor})", "")


def _option_id(advance_id: str, repeat: int) -> str:
    """Returns an id that tells one taking of an advance from the next."""
    return f"{advance_id} {repeat}"
