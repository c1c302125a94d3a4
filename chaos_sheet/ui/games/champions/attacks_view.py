"""The Attacks section of a sheet, where the GM adds and changes attacks."""

from attrs import evolve
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.wfrp.attacks import Strike, strikes
from chaos_sheet.domain.wfrp.effects import Attack
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.ui.games.champions.attack_dialog import AttackDialog
from chaos_sheet.ui.widgets.basics import STRETCH, add_local_action, button, row
from chaos_sheet.ui.widgets.section_view import SectionView


class AttacksView(SectionView):
    """The table of attacks. It changes nothing itself, but emits `edit_wanted`."""

    edit_wanted = Signal(str, object)
    """Emitted with the text for the undo stack, and the command to run."""

    def __init__(self, beside_add: QWidget) -> None:
        super().__init__("Attacks")
        self._character: ChaosCharacter | None = None
        self.add = button("+ Add an attack…", self._add_attack, style="link")
        self.add_at_foot(row(self.add, STRETCH, beside_add))
        table = self.ensure_table()
        self.change = add_local_action(table, "Change the attack…", self._change_attack)
        self.remove = add_local_action(
            table, "Remove", self._remove_attack, QKeySequence.StandardKey.Delete, "trash-2"
        )
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        table.activated.connect(self.change.trigger)

    def show_character(self, character: ChaosCharacter, editable: bool) -> None:
        """Says whose attacks are on show, and whether they may be changed."""
        self._character = character
        self.add.setVisible(editable)
        self.change.setEnabled(editable)
        self.remove.setEnabled(editable)

    def _current_strike(self) -> Strike | None:
        index = self.ensure_table().currentIndex()
        if self._character is None or not index.isValid():
            return None
        return strikes(self._character.state)[index.row()]

    def _add_attack(self) -> None:
        assert self._character is not None
        character_id = self._character.id
        # A trapping that was just typed in is likely to be the weapon meant.
        latest = list(self._character.state.holdings.values())[-1]
        is_bare = latest.kind is Kind.TRAPPING and latest.rule is None and not latest.lasting
        dialog = AttackDialog(
            self, "A new attack", Attack(name=latest.name if is_bare else "", weapon=True)
        )
        dialog.written.connect(
            lambda attack: self.edit_wanted.emit(
                f"Add {attack.name}", edits.AddAttack(character_id, attack)
            )
        )
        dialog.open()

    def _change_attack(self) -> None:
        strike = self._current_strike()
        if strike is None or self._character is None:
            return
        if strike.holding is None:
            self._add_attack()
            return
        edit = edits.ChangeAttack(self._character.id, strike.holding, strike.attack.name, None)
        dialog = AttackDialog(self, strike.name, strike.attack)
        dialog.written.connect(
            lambda attack: self.edit_wanted.emit(
                f"Change {strike.name}", evolve(edit, attack=attack)
            )
        )
        dialog.open()

    def _remove_attack(self) -> None:
        strike = self._current_strike()
        if strike and strike.holding is not None and self._character:
            edit = edits.ChangeAttack(self._character.id, strike.holding, strike.attack.name, None)
            self.edit_wanted.emit(f"Remove {strike.name}", edit)
