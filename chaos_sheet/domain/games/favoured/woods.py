"""What a search finds: guardians and loot."""

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose
from chaos_sheet.domain.games.favoured import effects as fx
from chaos_sheet.domain.games.favoured.eye import reward, roll_eye
from chaos_sheet.domain.games.favoured.series import (
    MOST_ITEM_POINTS,
    Clash,
    Find,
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


def receive(writer: SeriesWriter, side: int, row: Entry) -> Procedure[bool]:
    """Whether he may go on to the loot."""
    writer.note(f"{row.name}: {row.text}" if row.text else f"{row.name}.")
    for effect in row.effects:
        match effect:
            case fx.Lair() if row.home not in (fx.GUARDIANS, fx.LOOT):
                if (yield from receive(writer, side, (yield from roll_on(writer, fx.GUARDIANS)))):
                    yield from receive(writer, side, (yield from roll_on(writer, fx.LOOT)))
            case fx.Guardian():
                if not (yield from _fight(writer, side, effect)):
                    return False
            case fx.FindItem():
                _claim(writer, side, writer.library.entry(effect.ref, Item))
            case fx.AnyItem():
                items = (
                    i
                    for i in writer.library.entries(fx.ITEMS, Item)
                    if not _against(writer.clash, side, i)
                )
                offers: list[Offer[Item | None]] = [(each, each.name, each.text) for each in items]
                if item := (
                    yield from choose(
                        "Which item does he take?", "item", offers or [(None, "None")]
                    )
                ):
                    writer.note(f"{item.name}: {item.text}")
                    _claim(writer, side, item)
            case fx.EyeRoll():
                yield from roll_eye(writer, side)
    if any(
        not isinstance(e, fx.Lair | fx.Guardian | fx.FindItem | fx.AnyItem | fx.EyeRoll)
        for e in row.effects
    ):
        yield from reward(writer, side, row)
    return writer.clash.heroes[side].fate is not HeroFate.SPAWN


def roll_on(writer: SeriesWriter, id: str) -> Procedure[Row]:
    table = writer.library.table(id)
    rows = [evolve(row, text=_spelled_out(writer.library, row)) for row in table.entries]
    return roll_table(RollTable(table.name, evolve(table, entries=rows)), writer.throws)


def _spelled_out(library: Library, row: Row) -> str:
    said = [row.text]
    for effect in row.effects:
        if isinstance(effect, fx.FindItem):
            said.append(library.entry(effect.ref, Item).text)
        elif isinstance(effect, fx.Guardian) and isinstance(
            b := library.entry(effect.ref, Beast), Unit
        ):
            said += _profile(Model(id=0, unit=b)), b.text
    return " ".join(filter(None, said))


def _profile(model: Model) -> str:
    figures = ", ".join(f"{stat} {model.rating(stat, true_wounds=True)}" for stat in Stat)
    return " ".join([f"{figures}.", *(fact.line for fact in saves(model))])


def _fight(writer: SeriesWriter, side: int, guardian: fx.Guardian) -> Procedure[bool]:
    beast = writer.library.entry(guardian.ref, Beast)
    wounds = beast.profile[Stat.W].high if Stat.W in beast.profile else 1
    hero = writer.clash.heroes[side]
    writer.note(f"{hero.name}: {_profile(hero.model)}")
    ends = ("He slays it", "It flees", "He flees", "He is slain")
    end = yield from choose(
        f"How does the fight with the {beast.name} end?", "fight", [(each, each) for each in ends]
    )
    writer.note(f"{end}.")
    yield from count_wounds(writer, side, [wounds] if end == ends[0] else list(range(wounds)))
    if end == ends[3]:
        writer.revise(side, slain=True)
    if end in ends[:2] and guardian.champion:
        yield from roll_eye(writer, side)
    return end in ends[:2]


def count_wounds(writer: SeriesWriter, side: int, possible: list[int]) -> Procedure[None]:
    wounds = yield from choose(
        "How many wounds did he cause?", "wounds", [(n, str(n)) for n in possible]
    )
    writer.revise(side, wounds_caused=writer.clash.heroes[side].wounds_caused + wounds)
    if wounds:
        writer.note(f"That brings his wounds caused to {writer.clash.heroes[side].wounds_caused}.")


def _against(clash: Clash, side: int, item: Item) -> str:
    hero = clash.heroes[side]
    if any(find.item.id == item.id for find in hero.finds):
        return f"He has the {item.name} already."
    over = hero.item_points(clash.number) + item.points > MOST_ITEM_POINTS
    return f"The {item.name} would take him past {MOST_ITEM_POINTS} points, so he leaves it." * over


def _claim(writer: SeriesWriter, side: int, item: Item) -> None:
    clash = writer.clash
    if reason := _against(clash, side, item):
        writer.note(reason)
        return
    writer.revise(side, finds=(*clash.heroes[side].finds, Find(item, clash.number)))
    if writer.clash.heroes[side].item_points(clash.number) >= MOST_ITEM_POINTS:
        writer.note("He can claim no more, and must join the nearest combat.")
