"""The rules for searching a wood: its guardian and its loot."""

from attrs import evolve

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.games.favoured import effects as fx
from chaos_sheet.domain.games.favoured.eye import reward, roll_eye
from chaos_sheet.domain.games.favoured.series import (
    MOST_ITEM_POINTS,
    Find,
    GameState,
    HeroFate,
    SeriesWriter,
)
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Unit
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.sheets.roster import saves
from chaos_sheet.domain.games.warbands.terms import Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, roll_table
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Entry, Row

_SEARCH_EFFECTS = (fx.Lair, fx.Guardian, fx.FindItem, fx.AnyItem, fx.EyeRoll)
"""The effects that `receive` resolves itself. A row with any other is also a reward."""

_GUARDIAN_SLAIN = "He slays it"
_GUARDIAN_FLEES = "It flees"
_HERO_FLEES = "He flees"
_HERO_SLAIN = "He is slain"
_FIGHT_ENDINGS = (_GUARDIAN_SLAIN, _GUARDIAN_FLEES, _HERO_FLEES, _HERO_SLAIN)


def receive(writer: SeriesWriter, side: int, row: Entry) -> Procedure[bool]:
    """Applies a row to a hero, and returns whether he may go on to the loot."""
    writer.note(f"{row.name}: {row.text}" if row.text else f"{row.name}.")
    for effect in row.effects:
        match effect:
            # A lair on either of the tables that a lair rolls on could go round for ever.
            case fx.Lair() if row.home not in (fx.GUARDIANS, fx.LOOT):
                yield from _enter_lair(writer, side)
            case fx.Guardian():
                won = yield from _fight(writer, side, effect)
                if not won:
                    return False
            case fx.FindItem():
                _claim(writer, side, writer.library.entry(effect.ref, Item))
            case fx.AnyItem():
                yield from _choose_item(writer, side)
            case fx.EyeRoll():
                yield from roll_eye(writer, side)
    if any(not isinstance(effect, _SEARCH_EFFECTS) for effect in row.effects):
        yield from reward(writer, side, row)
    return writer.clash.heroes[side].fate is not HeroFate.SPAWN


def roll_on(writer: SeriesWriter, id: str) -> Procedure[Row]:
    """Rolls on a table, with the details of each row's item or guardian added to its text."""
    table = writer.library.table(id)
    rows = [evolve(row, text=_full_text(writer.library, row)) for row in table.entries]
    return roll_table(RollTable(table.name, evolve(table, entries=rows)), writer.throws)


def _enter_lair(writer: SeriesWriter, side: int) -> Procedure[None]:
    guardian = yield from roll_on(writer, fx.GUARDIANS)
    may_loot = yield from receive(writer, side, guardian)
    if may_loot:
        loot = yield from roll_on(writer, fx.LOOT)
        yield from receive(writer, side, loot)


def _choose_item(writer: SeriesWriter, side: int) -> Procedure[None]:
    offers = [
        (item, item.name, item.text)
        for item in writer.library.entries(fx.ITEMS, Item)
        if not _why_not_claim(writer.clash, side, item)
    ]
    if not offers:
        return
    chosen = yield from choose("Which item does he take?", "item", offers)
    writer.note(f"{chosen.name}: {chosen.text}")
    _claim(writer, side, chosen)


def _full_text(library: Library, row: Row) -> str:
    """Returns the row's text, followed by the rules of its item or the profile of its guardian."""
    parts = [row.text]
    for effect in row.effects:
        if isinstance(effect, fx.FindItem):
            parts.append(library.entry(effect.ref, Item).text)
        elif isinstance(effect, fx.Guardian):
            beast = library.entry(effect.ref, Beast)
            if isinstance(beast, Unit):
                parts.append(_profile(Model(id=0, unit=beast)))
                parts.append(beast.text)
    return " ".join(part for part in parts if part)


def _profile(model: Model) -> str:
    figures = ", ".join(f"{stat} {model.rating(stat, true_wounds=True)}" for stat in Stat)
    return " ".join([f"{figures}.", *(fact.line for fact in saves(model))])


def _fight(writer: SeriesWriter, side: int, guardian: fx.Guardian) -> Procedure[bool]:
    """Asks how the fight with a guardian ended, and returns whether the hero won."""
    beast = writer.library.entry(guardian.ref, Beast)
    wounds = beast.profile[Stat.W].high if Stat.W in beast.profile else 1
    hero = writer.clash.heroes[side]
    writer.note(f"{hero.name}: {_profile(hero.model)}")
    offers = [(ending, ending) for ending in _FIGHT_ENDINGS]
    ending = yield from choose(f"How does the fight with the {beast.name} end?", "fight", offers)
    writer.note(f"{ending}.")
    possible_wounds = [wounds] if ending == _GUARDIAN_SLAIN else list(range(wounds))
    yield from count_wounds(writer, side, possible_wounds)
    if ending == _HERO_SLAIN:
        writer.revise(side, slain=True)
    won = ending in (_GUARDIAN_SLAIN, _GUARDIAN_FLEES)
    if won and guardian.champion:
        yield from roll_eye(writer, side)
    return won


def count_wounds(writer: SeriesWriter, side: int, possible: list[int]) -> Procedure[None]:
    """Asks how many wounds the hero caused, and adds them to his total."""
    offers = [(count, str(count)) for count in possible]
    wounds = yield from choose("How many wounds did he cause?", "wounds", offers)
    total = writer.clash.heroes[side].wounds_caused + wounds
    writer.revise(side, wounds_caused=total)
    if wounds:
        writer.note(f"That brings his wounds caused to {total}.")


def _why_not_claim(clash: GameState, side: int, item: Item) -> str:
    """Returns the reason why the hero may not take the item, or else ""."""
    hero = clash.heroes[side]
    if any(find.item.id == item.id for find in hero.finds):
        return f"He has the {item.name} already."
    if hero.item_points(clash.number) + item.points > MOST_ITEM_POINTS:
        return f"The {item.name} would take him past {MOST_ITEM_POINTS} points, so he leaves it."
    return ""


def _claim(writer: SeriesWriter, side: int, item: Item) -> None:
    clash = writer.clash
    if reason := _why_not_claim(clash, side, item):
        writer.note(reason)
        return
    writer.revise(side, finds=(*clash.heroes[side].finds, Find(item, clash.number)))
    if writer.clash.heroes[side].item_points(clash.number) >= MOST_ITEM_POINTS:
        writer.note("He can claim no more, and must join the nearest combat.")
