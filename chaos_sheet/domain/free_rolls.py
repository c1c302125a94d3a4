"""Rolling on any table for its words alone, with the dice and the links in them rolled out."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from random import Random
from typing import Any

from attrs import frozen

from chaos_sheet.domain.table_purposes import purpose_of
from chaos_sheet.engine.dice import Dice, DiceError, Roll, parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.procedure import Procedure, Throw, ask, roll_dice, roll_table, run_to_end
from chaos_sheet.engine.requests import AnyRequest, RollTable, Seed
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Row, RuleError, Table

ALTERNATIVES = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
_DEEPEST = 30
_MOST_ROWS = 1_000
_DICE = re.compile(
    # "Roll D6" and "on a D6" tell the reader to roll later, and are left as they are.
    r"(?P<later>\b(?:rolls?|rolling|on)\s+(?:an?\s+)?)?"
    r"(?<![\w/])(?P<dice>\d{0,2}D(?:\d{1,4}|%)(?:\s?[x×*]\s?\d{1,5}\b)?(?:[+-]\d{1,4}\b)?)(?![\w/])",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"(^|(?<=[.:;!?] ))(re-?)?roll (on|once|twice|again|thrice|\w+ times)\b[^.]*\.?", re.IGNORECASE
)
"""A sentence that only says to roll again, which has been done."""


TemplateOf = Callable[[Row], str | None]
"""Returns a row's words with its slots filled, if it is of a kind that has slots."""


@frozen
class Result:
    """A row that was rolled, and the results of the rolls that it led to."""

    value: int
    row: Row
    words: str
    """The row's own, with its dice rolled. Empty if they only say to roll again."""
    further: tuple["Result", ...]

    @property
    def text(self) -> str:
        further = "; ".join(result.text for result in self.further)
        return " → ".join(filter(None, (self.words, further)))


def roll_freely(
    library: Library,
    table: Table,
    random: Random,
    had: Collection[str] | None = None,
    template_of: TemplateOf | None = None,
) -> Result:
    """Rolls on a table, and on all that it leads to.

    Given the refs of the rows `had` so far, no row comes twice while its table has others.
    """
    if had and all(row.ref in had or not table.totals_of(row) for row in table.entries):
        raise RuleError(f"Every result of {table.name} has come up.")

    def answer(request: AnyRequest) -> Any:
        if isinstance(request, RollTable) and request.barred:
            return _roll_among_the_rest(request, random)
        return request.unattended(random)

    return run_to_end(rolled_out(library, table, [], had, template_of), answer)


def rolled_out(
    library: Library,
    table: Table,
    throws: list[Throw],
    had: Collection[str] | None = None,
    template_of: TemplateOf | None = None,
) -> Procedure[Result]:
    """Rolls on a table and on all that it leads to, and adds each roll to the `throws`."""
    return _Roller(library, throws, had, template_of).roll(table, depth=0, is_again=False)


class _Roller:
    """One roll with all that it leads to, which counts its rows so as to catch a loop."""

    def __init__(
        self,
        library: Library,
        throws: list[Throw],
        had: Collection[str] | None,
        template_of: TemplateOf | None,
    ) -> None:
        self._template_of = template_of
        self._library = library
        self._throws = throws
        self._had = None if had is None else set(had)
        self._rows_rolled = 0

    def roll(self, table: Table, depth: int, is_again: bool) -> Procedure[Result]:
        self._rows_rolled += 1
        if depth > _DEEPEST or self._rows_rolled > _MOST_ROWS:
            raise RuleError(f"The rolls on {table.name} do not come to an end. Is it a loop?")
        request = RollTable(table.name, table, self._barred(table, is_again))
        row = yield from roll_table(request, self._throws)
        value = self._throws[-1].value
        if self._had is not None:
            self._had.add(row.ref)
        words = yield from self._words_of(row)
        further = []
        for link in _links(row):
            linked = self._library.table(link.table)
            times = yield from self._times(link, linked)
            for _ in range(times):
                result = yield from self.roll(linked, depth + 1, is_again=linked is table)
                further.append(result)
        if further:
            words = _INSTRUCTION.sub("", words).strip(" :")
        return Result(value, row, words, tuple(further))

    def _words_of(self, row: Row) -> Procedure[str]:
        template = self._template_of(row) if self._template_of else None
        if template is not None:
            seed = yield from ask(Seed("The alternatives"))
            words = with_alternatives_chosen(template, Random(seed))
        elif row.text.startswith(row.name.rstrip("…")):
            words = row.text
        else:
            words = f"{row.name}: {row.text}" if row.text else row.name
        # In a game's own rules, dice are rolled each time that the rule is used.
        if template is None and purpose_of(row.home):
            return words
        return (yield from with_dice_rolled(words, self._throws))

    def _barred(self, table: Table, is_again: bool) -> dict[str, str]:
        """Returns the rows to leave out, with the reason, unless that would leave none."""
        barred = {}
        for row in table.entries:
            if is_again and any(link.table == table.id for link in _links(row)):
                barred[row.id] = "A roll again does not roll again."
            if self._had and row.ref in self._had:
                barred[row.id] = "It has come up already."
        is_any_left = any(row.id not in barred and table.totals_of(row) for row in table.entries)
        return barred if is_any_left else {}

    def _times(self, link: RollOn, table: Table) -> Procedure[int]:
        times: Dice | None = getattr(link, "times", None)
        if times is None:
            return 1
        if not times.pools:
            return times.constant
        return (yield from roll_dice(times, f"Rolls on {table.name}", "times", self._throws))


def with_alternatives_chosen(words: str, random: Random) -> str:
    """Returns the words with one choice in place of each "[this|that]"."""
    return ALTERNATIVES.sub(lambda match: random.choice(match[1].split("|")), words)


def with_dice_rolled(words: str, throws: list[Throw]) -> Procedure[str]:
    """Returns the words with totals in place of their dice, and adds each roll to the `throws`."""
    parts = []
    end = 0
    for match in _DICE.finditer(words):
        dice = None
        with suppress(DiceError):
            dice = None if match["later"] else parse_dice(match["dice"])
        if dice is not None:
            total = yield from roll_dice(dice, words, "in-text", throws)
            parts += [words[end : match.start()], str(total)]
            end = match.end()
    return "".join(parts) + words[end:]


def _links(row: Row) -> Iterator[RollOn]:
    """Yields a row's further rolls, but for those that depend on who it is for."""
    for effect in row.effects:
        if isinstance(effect, RollOn) and getattr(effect, "when", None) is None:
            yield effect


def _roll_among_the_rest(request: RollTable, random: Random) -> Roll:
    """Rolls at once a total that is not barred. Rolling again until one came could take long."""
    table = request.table
    odds = chances(table.dice)
    totals = [
        total
        for row in table.entries
        if row.id not in request.barred
        for total in table.totals_of(row)
    ]
    return Roll(random.choices(totals, [odds[total] for total in totals])[0])
