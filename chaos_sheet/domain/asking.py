"""Questions that the rules of several games put in the same way."""

from collections.abc import Sequence
from typing import TypeVar

from chaos_sheet.engine.dice import Roll, parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, Throw, roll_table
from chaos_sheet.engine.requests import Choose, ChooseSome, Option, RollDice, RollTable
from chaos_sheet.engine.tables import Entry

T = TypeVar("T")
Offer = tuple[T, str] | tuple[T, str, str]
"""A value, its label, and perhaps a line about it."""


def choose(prompt: str, purpose: str, offers: Sequence[Offer[T]]) -> Procedure[T]:
    """Asks for one of the offers, and returns its value.

    The first is the obvious one, and a lone one is taken without asking. Labels are the ids.
    """
    options = _options(offers)
    if len(options) > 1:
        chosen = yield Choose(prompt, options, purpose)
    else:
        chosen = options[0].id
    pairs = zip(offers, options, strict=True)
    return next(offer[0] for offer, option in pairs if option.id == chosen)


def choose_some(
    prompt: str, purpose: str, offers: Sequence[Offer[T]], count: int
) -> Procedure[list[T]]:
    """Asks for `count` of the offers, unless that leaves no choice, and returns their values."""
    options = _options(offers)
    chosen: Sequence[str] = [option.id for option in options[:count]]
    if 0 < count < len(options):
        chosen = yield ChooseSome(prompt, options, count, purpose)
    return [offer[0] for offer, option in zip(offers, options, strict=True) if option.id in chosen]


def each_die(count: int, prompt: str, purpose: str, log: list[Throw]) -> Procedure[list[int]]:
    """Asks for `count` D6 and returns each face, for rules where a sum will not do."""
    dice = parse_dice(f"{count}D6")
    roll: Roll = yield RollDice(prompt, dice, purpose, apart=True)
    faces = list(roll.faces) if count > 1 else [roll.total]
    log.append(Throw(dice, sum(faces), prompt))
    return faces


def _options(offers: Sequence[Offer[T]]) -> list[Option]:
    options: dict[str, Option] = {}
    for _, label, *text in offers:
        id = label if label not in options else f"{label} {len(options)}"
        options[id] = Option(id, label, *text)
    return list(options.values())


def entry_or_roll(
    library: Library, file: str, id: str | None, log: list[Throw]
) -> Procedure[Entry]:
    """Returns the entry with this id or, without an id, a row rolled on the table."""
    if id is not None:
        return library.entry(f"{file}/{id}", Entry)
    table = library.table(file)
    return (yield from roll_table(RollTable(table.name, table), log))
