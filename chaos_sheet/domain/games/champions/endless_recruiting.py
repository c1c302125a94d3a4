"""A check for rows that grant champions whose own rewards grant champions, without end."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from math import sqrt

from attrs import define, field

from chaos_sheet.domain.games.champions import effects as fx
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import ProcedureName, Role
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.wfrp import effects as wfrp_fx
from chaos_sheet.engine.check import Problem
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.tables import Catalogue, Effect, Entry, RuleError, Table

_MAX_DEPTH = 30
_ENDLESS = "loop: the champions that it grants are granted champions in turn, without end."


@define
class _Recruits:
    """The mean number of new champions that something brings, and of rewards that they roll."""

    champions: float = 0
    rewards: float = 0
    rows: dict[str, Entry] = field(factory=dict)
    """The rows that grant those champions, by ref."""

    def add(self, other: "_Recruits", times: float) -> None:
        self.champions += times * other.champions
        self.rewards += times * other.rewards
        self.rows |= other.rows


def endless_recruiting(library: Library) -> Iterator[Problem]:
    """Yields a problem for each row that takes part in endless recruiting, under any god."""
    if not _could_recruit_outside_a_retinue(library):
        return
    gods = library.find(table_ids.GODS)
    if not gods:
        return
    culprits: dict[str, Entry] = {}
    for god in gods.entries:
        if isinstance(god, God):
            culprits |= _endless_rows(library, god)
    for row in culprits.values():
        yield Problem(row.home, row.id, _ENDLESS, library.file_of(row))


def _could_recruit_outside_a_retinue(library: Library) -> bool:
    """Returns whether anything but the retinue tables could grant a champion.

    If not, there can be no loop, because those who are recruited roll for no retinue.
    """
    files = (file for file in library.in_folder(GAME) if not file.id.startswith(table_ids.RETINUE))
    return any(map(_any_could_recruit, files))


@lru_cache(maxsize=512)
def _any_could_recruit(file: Catalogue) -> bool:
    """Cached, as the workshop checks every file after each change to one of them."""
    return any(
        _could_recruit(effect) for entry in file.entries for effect in _effects_to_check(entry)
    )


def _could_recruit(effect: Effect) -> bool:
    match effect:
        case fx.Follower():
            return effect.role is Role.CHAMPION
        case fx.RollOn() | fx.ChooseFrom():
            return effect.table.startswith(table_ids.RETINUE)
        case fx.Grant():
            return effect.rule.startswith(table_ids.RETINUE)
    return False


def _effects_to_check(entry: Entry) -> Iterator[Effect]:
    yield from entry.effects
    if isinstance(entry, God):
        yield from entry.first_attribute
        yield from entry.mark


def _endless_rows(library: Library, god: God) -> dict[str, Entry]:
    """Returns the rows that grant this god's champions, if their numbers would never die out.

    Each champion has a mark, a first attribute and some rewards, and any may bring more.
    """
    counter = _RecruitCounter(library, god)
    first_attribute = god.first_attribute or (fx.RollOn(table=table_ids.ATTRIBUTES),)
    opening = counter.of_effects((*first_attribute, *god.mark), god)
    reward = counter.of_table(table_ids.REWARDS)
    # How many times larger each generation is than the last: the matrix's greater eigenvalue.
    half_difference = (opening.champions - reward.rewards) / 2
    spread = sqrt(half_difference**2 + opening.rewards * reward.champions)
    growth = (opening.champions + reward.rewards) / 2 + spread
    if growth > 0.999:
        return opening.rows | reward.rows
    return {}


class _RecruitCounter:
    """A calculator of the recruits that tables and effects bring to one god's champion.

    It follows only what is sure to be rolled. The rules have their own limit for the rest.
    """

    def __init__(self, library: Library, god: God) -> None:
        self._library = library
        self._god = god
        self._known: dict[str, _Recruits] = {}
        self._depth = 0

    def of_table(self, id: str) -> _Recruits:
        table = self._library.find(id)
        if not isinstance(table, Table):
            return _Recruits()
        if id not in self._known:
            # Stored first, so that a table that leads back to itself ends here.
            self._known[id] = _Recruits()
            total = _Recruits()
            for row in table.entries:
                recruits = self.of_effects(row.effects, row)
                if recruits.rows:
                    total.add(recruits, float(table.chance(row)))
            self._known[id] = total
        return self._known[id]

    def of_effects(self, effects: Iterable[Effect], row: Entry) -> _Recruits:
        total = _Recruits()
        if self._depth < _MAX_DEPTH:
            self._depth += 1
            for effect in effects:
                if self._applies(effect):
                    self._add_effect(total, effect, row)
            self._depth -= 1
        return total

    def _applies(self, effect: Effect) -> bool:
        when = effect.when if isinstance(effect, wfrp_fx.Conditional) else None
        if when is None:
            return True
        return when.is_only_about_patron and when.allows_patron(self._god.id)

    def _add_effect(self, total: _Recruits, effect: Effect, row: Entry) -> None:
        match effect:
            case fx.Follower(role=Role.CHAMPION):
                recruit = _Recruits(
                    champions=1, rewards=max(effect.rewards, 0), rows={row.ref: row}
                )
                total.add(recruit, _mean(effect.count))
            case fx.RollOn():
                recruits = self.of_table(effect.table)
                if recruits.rows:
                    total.add(recruits, _mean(effect.times))
            case fx.ChooseFrom():
                total.add(self.of_table(effect.table), 1)
            case fx.RunProcedure(name=ProcedureName.GIFT_OF_THE_GODS):
                total.add(self.of_table(self._god.gifts or table_ids.REWARDS), 1)
            case fx.Grant(optional=False):
                total.add(self._of_entry(effect.rule), 1)

    def _of_entry(self, ref: str) -> _Recruits:
        if ref not in self._known:
            self._known[ref] = _Recruits()
            with suppress(RuleError):
                entry = self._library.entry(ref, Entry)
                self._known[ref] = self.of_effects(entry.effects, entry)
        return self._known[ref]


def _mean(dice: Dice) -> float:
    """Returns the mean roll, counting a negative total as 0."""
    return float(sum(max(total, 0) * chance for total, chance in chances(dice).items()))
