"""The figures, dice and reminders of the model or daemon that is chosen in the tracker."""

from html import escape

from PySide6.QtWidgets import QTextBrowser

from chaos_sheet.domain.games.crusade.band import Band
from chaos_sheet.domain.games.crusade.combatants import Combatant
from chaos_sheet.domain.games.crusade.sheets.roster import daemon_fighter, fighter, shot_line
from chaos_sheet.domain.sheets.blocks import Rule

_NOT_FOR_PLAY = ("Favor paid", "Cost")


class CombatantCard(QTextBrowser):
    """A box of text that scrolls, so that a long card moves none of the buttons around it."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Dice and armour")
        self.setTabChangesFocus(True)

    def show_combatant(self, band: Band, combatant: Combatant) -> None:
        move, armour, _, melee = combatant.stats.figures
        figures = [
            Rule("Move", f"{move}."),
            Rule("Armour", f"{armour}."),
            Rule("Melee", f"{melee}."),
        ]
        lines = [figures]
        for name, shot in combatant.guns.items():
            is_jammed = name in combatant.status.jammed
            lines.append([Rule(name, "Jammed." if is_jammed else shot_line(shot))])
        lines.append(_facts(band, combatant))
        lines.extend([Rule(rule.name, rule.text)] for rule in combatant.reminders)
        self.setHtml("".join(_paragraph(line) for line in lines if line))


def _facts(band: Band, combatant: Combatant) -> list[Rule]:
    """Returns what the roster says of it, such as its graze and its dice with a pistol."""
    if combatant.model:
        facts = fighter(band, combatant.model).facts
    else:
        assert combatant.daemon
        facts = daemon_fighter(combatant.daemon).facts
    return [fact for fact in facts if fact.name not in _NOT_FOR_PLAY]


def _paragraph(rules: list[Rule]) -> str:
    parts = (f"<b>{escape(rule.name)}:</b>&nbsp;{escape(rule.text)}" for rule in rules)
    return f'<p style="margin: 0 0 3px 0">{" ".join(parts)}</p>'
