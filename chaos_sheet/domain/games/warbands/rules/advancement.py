"""A character's roll after a game, on the Eye of the Gods or the Champions Table."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose, each_die
from chaos_sheet.domain.games.warbands import hiring, terms
from chaos_sheet.domain.games.warbands.band import WarbandWriter
from chaos_sheet.domain.games.warbands.effects import Add, AddOne, RunProcedure, Save, Ward
from chaos_sheet.domain.games.warbands.model import Advance, Model
from chaos_sheet.domain.games.warbands.rules import arming, fates
from chaos_sheet.domain.games.warbands.terms import Named, Rank, Stat
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.procedure import Procedure, Throw, roll_table
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Entry, Row, RuleError, Table

WOUNDS_THAT_COUNT = 3
_MOST_FOR_A_MOUNT = 2
_TOP_LEVEL = 4
_DEEPEST = 10


def advance(writer: WarbandWriter, id: int, wounds: int, won: bool) -> Procedure[None]:
    model = writer.band[id]
    library = writer.library
    writer.go_on(f"{model.title}'s reward")
    tables = [(terms.EYE, "Eye of the Gods", "3D6, dropping one." * (wounds >= WOUNDS_THAT_COUNT))]
    if model.rank is Rank.CHAMPION:
        bonus = f"Adding {min(wounds, WOUNDS_THAT_COUNT)}." * bool(wounds)
        tables.insert(0 if wounds else 1, (terms.CHAMPIONS_TABLE, "Champions Table", bonus))
    table = library.table((yield from choose(f"Where does {model.title} roll?", "table", tables)))
    row = yield from _roll(table, model, wounds, writer.throws)
    ways = [(False, "Keep it", ""), (True, "Use his re-roll", "The second result stands.")]
    prompt = f"A winner may re-roll {row.name}"
    if won and (yield from choose(prompt, "re-roll", ways[:: -1 if is_damnation(row) else 1])):
        writer.throws[-1] = evolve(writer.throws[-1], set_aside="Re-rolled")
        row = yield from _roll(table, model, wounds, writer.throws)
    yield from receive(writer, id, row)


def receive(writer: WarbandWriter, id: int, row: Entry, depth: int = 0) -> Procedure[None]:
    if depth > _DEEPEST:
        raise RuleError(f"{row.name} leads on through more than {_DEEPEST} tables.")
    writer.gained.append(row)
    writer.put((yield from bettered(writer.band[id], row, writer.rules.true_wounds, writer.note)))
    for effect in row.effects:
        if not any(each.id == id for each in writer.band.characters):
            return
        if isinstance(effect, RollOn):
            table = writer.library.table(effect.table)
            further = yield from roll_table(RollTable(table.name, table), writer.throws)
            yield from receive(writer, id, further, depth + 1)
        elif isinstance(effect, RunProcedure):
            yield from _PROCEDURES[effect.name](writer, id)


def bettered(
    model: Model, row: Entry, true_wounds: bool, note: Callable[[str], None]
) -> Procedure[Model]:
    """With what a row does to his profile and saves. One that only has words is kept as a rule."""
    gains: list[Advance] = []
    for effect in row.effects:
        if isinstance(effect, Add | AddOne):
            stats, amount = (
                ((effect.stat,), effect.amount) if isinstance(effect, Add) else (effect.stats, 1)
            )
            so_far = evolve(model, advances=(*model.advances, *gains))
            offers = _increases(so_far, Advance(row, None, amount), stats, true_wounds)
            if offers:
                gains.append(
                    (yield from choose(f"{row.name}, for {model.title}", "increase", offers))
                )
                told = next(f"{label}." for gain, label, *_ in offers if gain is gains[-1])
                if not row.text.startswith(told.removesuffix(".")) or len(stats) > 1:
                    note(told)
            else:
                note("It can go no higher, so the reward is wasted.")
    lasting = (
        row.home == terms.SPECIAL_RULES
        or not row.effects
        or any(isinstance(e, Save | Ward) for e in row.effects)
    )
    return evolve(model, advances=(*model.advances, *gains, *[Advance(row)] * lasting))


def is_damnation(row: Entry) -> bool:
    return RunProcedure(name=Named.DAMNATION) in row.effects


def _increases(
    model: Model, gain: Advance, stats: Sequence[Stat], true_wounds: bool
) -> list[Offer[Advance]]:
    offers: list[Offer[Advance]] = []
    for mount in (False, True) if model.riding and gain.amount > 0 else (False,):
        for stat in stats:
            rating = model.rating(stat, true_wounds, mount)
            passed_on = sum(by for _, by in rating.terms) if mount else 0
            room = min(
                rating.most - rating.true, _MOST_FOR_A_MOUNT - passed_on if mount else gain.amount
            )
            if rating.base and (amount := min(gain.amount, max(0, room))):
                label = f"{amount:+d} {stat}" + " for his mount" * mount
                offers.append((evolve(gain, stat=stat, amount=amount, mount=mount), label))
    return offers


def _roll(table: Table, model: Model, wounds: int, log: list[Throw]) -> Procedure[Row]:
    prompt = f"{table.name}, for {model.title}"
    bonus = min(wounds, WOUNDS_THAT_COUNT)
    if table.id == terms.CHAMPIONS_TABLE:
        table = evolve(table, dice=parse_dice(f"{table.dice}+{bonus}")) if bonus else table
    elif wounds >= WOUNDS_THAT_COUNT and str(table.dice) == "2D6":
        faces = yield from each_die(3, f"{prompt}: three dice, of which he drops one", "eye", log)
        totals = sorted({sum(pair) for pair in combinations(faces, 2)}, reverse=True)
        rows = [(total, table.row_at(total)) for total in totals]
        offers = [((total, row), f"{total}: {row.name}", row.text) for total, row in rows]
        total, row = yield from choose("Which two dice does he keep?", "keep", offers)
        log.append(Throw(table.dice, total, row.name, table.id))
        return row
    return (yield from roll_table(RollTable(prompt, table), log))


def _reroll(writer: WarbandWriter, id: int) -> Procedure[None]:
    yield from ()
    writer.revise(id, rerolls=writer.band[id].rerolls + 1)


def _item(writer: WarbandWriter, id: int) -> Procedure[None]:
    yield from arming.take_item(writer, id)


def _apotheosis(writer: WarbandWriter, id: int) -> Procedure[None]:
    model = writer.band[id]
    library = writer.library
    greatness = fates.divine_greatness(library)

    def prince() -> Procedure[None]:
        if not (yield from fates.daemonhood(writer, id)):
            yield from receive(writer, id, greatness)

    def level() -> Procedure[None]:
        writer.revise(id, extra_levels=model.extra_levels + 1)
        writer.note(f"{model.title} is a level {model.level + 1} wizard.")
        yield from arming.learn_spells(writer)

    favours: list[tuple[object, Callable[[], Procedure[None]], str, str]] = [
        (
            model.rank is Rank.CHAMPION,
            prince,
            "Daemonhood",
            "He tests Ld, and has Divine Greatness if he fails.",
        ),
        (True, partial(receive, writer, id, greatness), greatness.name, greatness.text),
        (
            hiring.open_gifts(library, writer.band, model),
            partial(arming.take_gift, writer, id),
            "A gift",
            "",
        ),
        (
            hiring.any_wargear(library, writer.band, model),
            partial(arming.take_any_wargear, writer, id),
            "Wargear",
            "Any mundane piece.",
        ),
        (writer.rules.kept_spells and 0 < model.level < _TOP_LEVEL, level, "A wizard's level", ""),
    ]
    offers = [(take, label, text) for is_open, take, label, text in favours if is_open]
    if model.rank is Rank.CHAMPION and not writer.band.ranked(Rank.ASPIRANT):
        take, label, text = offers.pop(0)
        offers.append((take, label, f"{text} With no heir, the band ends when a Prince leaves."))
    yield from (
        yield from choose(f"What does {model.title} ask of the gods?", "apotheosis", offers)
    )()


_PROCEDURES: dict[Named, Callable[[WarbandWriter, int], Procedure[None]]] = {
    Named.DAMNATION: fates.damnation,
    Named.APOTHEOSIS: _apotheosis,
    Named.REROLL: _reroll,
    Named.MAGIC_ITEM: _item,
    Named.MOUNT: arming.take_mount,
}
