"""The figures and rules of the selected combatant."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.sheets import lists
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.sheets.blocks import Figure, Rule
from chaos_sheet.domain.wfrp.enums import Kind, Location
from chaos_sheet.domain.wfrp.fight.model import Condition, Model
from chaos_sheet.domain.wfrp.fight.wording import condition_name, figures_of, weapon_figures
from chaos_sheet.domain.wfrp.profile import STATS, Stat
from chaos_sheet.ui.models.rich_items import (
    RichItem,
    RichLine,
    TextStyle,
    figures_line,
    rule_lines,
)
from chaos_sheet.ui.widgets.basics import add_local_action, column
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList

_NEVER_TESTED = (Stat.M, Stat.W, Stat.A)


class Details(QWidget):
    """A combatant's profile as it now is, then his conditions, armour, attacks and rules."""

    test_wanted = Signal(str)
    """Emitted with a characteristic that was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = Heading(scale=1.4)
        self.profile = FigureTable("Profile. Click a characteristic to test it", scale=1.1)
        self.rules = RichList("Attacks, armour and rules", gap=1)
        self.setLayout(column(self.heading, self.profile, self.rules, spacing=2))
        self.profile.clicked.connect(self._test)
        add_local_action(
            self.profile, "Test it", lambda: self._test(self.profile.currentIndex()), "Space"
        )

    def show_model(self, model: Model, character: ChaosCharacter) -> None:
        colour = character.god.colour
        if model.name != self.heading.text:
            self.rules.scrollToTop()
        self.heading.set_text(model.name)
        self.heading.set_colour(colour)
        self.profile.show_figures(STATS, [[_figure(model, stat) for stat in STATS]], colour)
        items = list(_fighting_items(model))
        if not model.summoned_by:
            items += _rule_items(character.state)
        if items != list(self.rules.items.rows):
            self.rules.show_items(items, colour)

    def _test(self, index: QModelIndex) -> None:
        if STATS[index.column()] not in _NEVER_TESTED:
            self.test_wanted.emit(STATS[index.column()])


def _figure(model: Model, stat: Stat) -> Figure:
    value = model.wounds if stat is Stat.W else model.value(stat)
    why = (
        "" if stat in _NEVER_TESTED else f"Click to test {stat}: {model.test_chance(stat)} or less"
    )
    return Figure(str(value), why=why, changed=value != model.fighter.profile[stat])


def _condition_words(condition: Condition) -> str:
    """Returns what a condition does, or "" if its name says it all."""
    words = condition.text or figures_of(condition.figures)
    return "" if words.casefold() == condition.name.casefold() else words


def _fighting_items(model: Model) -> Iterator[RichItem]:
    # The conditions that one critical leaves all have its text.
    for words, conditions in groupby(model.conditions, _condition_words):
        names = ", ".join(condition_name(condition) for condition in conditions)
        runs = ((f"{names}  ", TextStyle.ACCENT), (words, TextStyle.BODY))
        yield RichItem((RichLine(runs),))
    armour = figures_line((location, str(model.armour(location))) for location in Location)
    yield RichItem((RichLine((("Armour:  ", TextStyle.NAME), *armour.runs)),))
    for weapon in model.fighter.weapons:
        words = "; ".join(filter(None, (weapon_figures(model, weapon), weapon.text)))
        yield RichItem(rule_lines(Rule(weapon.name, words)))
    for spell in model.fighter.spells:
        yield RichItem(rule_lines(Rule(f"{spell.name} ({spell.cost} MP)", spell.text)))


@lru_cache(maxsize=64)
def _rule_items(state: ChampionState) -> tuple[RichItem, ...]:
    rules = [
        *lists.psychology(state),
        *lists.special_rules(state),
        *lists.gifts(state),
        *lists.attributes(state),
    ]
    if skills := state.of_kind(Kind.SKILL):
        rules.append(Rule("Skills", ", ".join(skill.name for skill in skills)))
    return tuple(RichItem(rule_lines(rule)) for rule in rules)
