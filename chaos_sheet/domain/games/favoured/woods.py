"""The rules for searching a wood: its guardian and its loot."""

from attrs import evolve

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.games.favoured import effects as fx
from chaos_sheet.domain.games.favoured.eye import reward, roll_eye
from chaos_sheet.domain.games.favoured.series import (
    MOST_ITEM_POINTS,
    Challenge,
    Find,
    GameState,
    SeriesWriter,
)
from chaos_sheet.domain.games.warbands.entries import Item, Unit
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, roll_table
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Entry, Row

_SEARCH_EFFECTS = (fx.Lair, fx.Guardian, fx.FindItem, fx.AnyItem, fx.EyeRoll)
"""The effects that `receive` resolves itself. A row with any other is also a reward."""


def receive(
    writer: SeriesWriter, side: int, row: Entry, before_loot: bool = False
) -> Procedure[None]:
    """Applies a row to a hero, and then rolls the loot if `before_loot`.

    A guardian stops it with a challenge open. `go_past_guardian` takes it up again.
    """
    writer.note(_in_words(writer.library, row))
    yield from _apply(writer, side, row, 0, before_loot)


def go_past_guardian(writer: SeriesWriter, challenge: Challenge) -> Procedure[None]:
    """Gives a hero what he has won by beating a guardian."""
    if challenge.champion:
        yield from roll_eye(writer, challenge.side)
    row = challenge.row
    yield from _apply(writer, challenge.side, row, challenge.effects_done, challenge.guards_loot)


def roll_on(writer: SeriesWriter, id: str) -> Procedure[Row]:
    """Rolls on a table, which is shown with the rules of each row's item or guardian."""
    table = writer.library.table(id)
    rows = [evolve(row, text=_full_text(writer.library, row)) for row in table.entries]
    shown = yield from roll_table(RollTable(table.name, evolve(table, entries=rows)), writer.throws)
    return table.entries[rows.index(shown)]


def _apply(
    writer: SeriesWriter, side: int, row: Entry, effects_done: int, before_loot: bool
) -> Procedure[None]:
    for number, effect in enumerate(row.effects[effects_done:], start=effects_done + 1):
        if writer.clash.must_end:
            return
        match effect:
            case fx.Guardian():
                challenge = Challenge(
                    side=side,
                    guardian=writer.library.entry(effect.ref, Unit),
                    row=row,
                    effects_done=number,
                    champion=effect.champion,
                    guards_loot=before_loot,
                )
                writer.clash = evolve(writer.clash, challenge=challenge)
                return
            case fx.FindItem():
                _claim(writer, side, writer.library.entry(effect.ref, Item))
            case fx.AnyItem():
                yield from _choose_item(writer, side)
            case fx.EyeRoll():
                yield from roll_eye(writer, side)
    if writer.clash.must_end:
        return
    if any(not isinstance(effect, _SEARCH_EFFECTS) for effect in row.effects):
        yield from reward(writer, side, row)
    has_lair = any(isinstance(effect, fx.Lair) for effect in row.effects)
    # A lair on either of the tables that a lair rolls on could go round for ever.
    if has_lair and row.home not in (fx.GUARDIANS, fx.LOOT):
        guardian = yield from roll_on(writer, fx.GUARDIANS)
        yield from receive(writer, side, guardian, before_loot=True)
    elif before_loot:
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
    writer.note(f"He takes the {chosen.name}. {chosen.text}".strip())
    _claim(writer, side, chosen)


def _full_text(library: Library, row: Entry) -> str:
    """Returns the row's text, followed by the rules of its item or its guardian."""
    parts = [row.text]
    for effect in row.effects:
        if isinstance(effect, fx.FindItem | fx.Guardian):
            parts.append(library.entry(effect.ref, Entry).text)
    return " ".join(part for part in parts if part)


def _in_words(library: Library, row: Entry) -> str:
    """Returns the history's note of a row. A guardian's rules are left to the challenge."""
    if any(isinstance(effect, fx.Guardian) for effect in row.effects):
        return f"Its guardian: {row.name}. {row.text}".strip()
    text = _full_text(library, row)
    words = f"{row.name}. {text}".strip()
    return f"The loot: {words}" if row.home == fx.LOOT else words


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
