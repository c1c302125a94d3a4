"""A character's roll after a game, on the Eye of the Gods or the Champions Table."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose, each_die
from chaos_sheet.domain.games.warbands import hiring, table_ids
from chaos_sheet.domain.games.warbands.band import WarbandWriter
from chaos_sheet.domain.games.warbands.effects import Add, AddOne, RunProcedure, Save, Ward
from chaos_sheet.domain.games.warbands.enums import ProcedureName, Rank, Stat
from chaos_sheet.domain.games.warbands.model import Advance, Model
from chaos_sheet.domain.games.warbands.rules import arming, fates
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.procedure import Procedure, Throw, roll_table
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Entry, Row, RuleError, Table

WOUNDS_THAT_COUNT = 3
REWARD_SUFFIX = "'s reward"
"""What follows a character's name in the occasion of his roll."""
_MOST_FOR_A_MOUNT = 2
_TOP_LEVEL = 4
_DEEPEST = 10


def advance(writer: WarbandWriter, id: int, wounds: int, won: bool) -> Procedure[None]:
    """Rolls one character's reward and applies it. `wounds` is how many he caused in the game."""
    model = writer.band[id]
    writer.go_on(model.title + REWARD_SUFFIX)
    writer.ask_about(id)
    prompt = f"Where does {model.title} roll?"
    table_id = yield from choose(prompt, "table", _table_offers(model, wounds))
    table = writer.library.table(table_id)
    if _drops_a_die(table, wounds):
        writer.draft.table = table
    row = yield from _roll_reward(table, model, wounds, writer.throws)
    if won:
        offers = [
            (False, "Keep it", ""),
            (True, "Use the winner's re-roll", "The second result stands."),
        ]
        if is_damnation(row):
            # The first offer is the default.
            offers.reverse()
        rerolls = yield from choose(f"A winner may re-roll {row.name}", "re-roll", offers)
        if rerolls:
            writer.throws[-1] = evolve(writer.throws[-1], set_aside="Re-rolled")
            row = yield from _roll_reward(table, model, wounds, writer.throws)
    writer.draft.table = None
    yield from receive(writer, id, row)


def receive(writer: WarbandWriter, id: int, row: Entry, depth: int = 0) -> Procedure[None]:
    """Applies a row to a character, with any further rolls and procedures that it calls for."""
    if depth > _DEEPEST:
        raise RuleError(f"{row.name} leads on through more than {_DEEPEST} tables.")
    writer.gained.append(row)
    model = yield from with_reward(writer.band[id], row, writer.rules.true_wounds, writer.note)
    writer.put(model)
    for effect in row.effects:
        if not any(character.id == id for character in writer.band.characters):
            # An earlier effect has made him Spawn, or he has left.
            return
        if isinstance(effect, RollOn):
            table = writer.library.table(effect.table)
            further = yield from roll_table(RollTable(table.name, table), writer.throws)
            yield from receive(writer, id, further, depth + 1)
        elif isinstance(effect, RunProcedure):
            yield from _PROCEDURES[effect.name](writer, id)


def with_reward(
    model: Model, row: Entry, true_wounds: bool, note: Callable[[str], None]
) -> Procedure[Model]:
    """Returns the model with the row's changes to its profile and saves.

    A row that has text but no effects is kept as a special rule.
    """
    for effect in row.effects:
        if isinstance(effect, Add | AddOne):
            model = yield from _with_increase(model, row, effect, true_wounds, note)
    gives_save = any(isinstance(effect, Save | Ward) for effect in row.effects)
    if row.home == table_ids.SPECIAL_RULES or not row.effects or gives_save:
        model = evolve(model, advances=(*model.advances, Advance(row)))
    return model


def is_damnation(row: Entry) -> bool:
    return RunProcedure(name=ProcedureName.DAMNATION) in row.effects


def _table_offers(model: Model, wounds: int) -> list[Offer[str]]:
    """Returns the tables on which the character may roll, with the default first."""
    eye_hint = "3D6, dropping one." if wounds >= WOUNDS_THAT_COUNT else ""
    eye = (table_ids.EYE, "Eye of the Gods", eye_hint)
    if model.rank is not Rank.CHAMPION:
        return [eye]
    bonus_hint = f"Adding {min(wounds, WOUNDS_THAT_COUNT)}." if wounds else ""
    champions_table = (table_ids.CHAMPIONS_TABLE, "Champions Table", bonus_hint)
    return [champions_table, eye] if wounds else [eye, champions_table]


def _with_increase(
    model: Model, row: Entry, effect: Add | AddOne, true_wounds: bool, note: Callable[[str], None]
) -> Procedure[Model]:
    """Returns the model with one characteristic changed, asking which if there is a choice."""
    stats: Sequence[Stat]
    if isinstance(effect, Add):
        stats = (effect.stat,)
        amount = effect.amount
    else:
        stats = effect.stats
        amount = 1
    gains = _possible_gains(model, Advance(row, None, amount), stats, true_wounds)
    if not gains:
        note("It can go no higher, so the reward is wasted.")
        return model
    offers = [(gain, _gain_label(gain)) for gain in gains]
    chosen = yield from choose(f"{row.name}, for {model.title}", "increase", offers)
    label = _gain_label(chosen)
    row_says_it_already = len(stats) == 1 and row.text.startswith(label)
    if not row_says_it_already:
        note(f"{label}.")
    return evolve(model, advances=(*model.advances, chosen))


def _possible_gains(
    model: Model, gain: Advance, stats: Sequence[Stat], true_wounds: bool
) -> list[Advance]:
    """Returns the gain as applied to each of the stats, his or his mount's, that has room."""
    may_go_to_mount = model.riding and gain.amount > 0
    mount_choices = (False, True) if may_go_to_mount else (False,)
    gains = []
    for for_mount in mount_choices:
        for stat in stats:
            rating = model.rating(stat, true_wounds, for_mount)
            room = rating.most - rating.true
            if for_mount:
                already_gained = sum(amount for _, amount in rating.terms)
                room = min(room, _MOST_FOR_A_MOUNT - already_gained)
            amount = min(gain.amount, max(0, room))
            if rating.base and amount:
                gains.append(evolve(gain, stat=stat, amount=amount, mount=for_mount))
    return gains


def _gain_label(gain: Advance) -> str:
    label = f"{gain.amount:+d} {gain.stat}"
    return f"{label} for his mount" if gain.mount else label


def _drops_a_die(table: Table, wounds: int) -> bool:
    is_on_two_dice = table.id != table_ids.CHAMPIONS_TABLE and str(table.dice) == "2D6"
    return is_on_two_dice and wounds >= WOUNDS_THAT_COUNT


def _roll_reward(table: Table, model: Model, wounds: int, log: list[Throw]) -> Procedure[Row]:
    """Returns a row rolled on the table, with the benefit of the wounds that he caused."""
    prompt = f"{table.name}, for {model.title}"
    bonus = min(wounds, WOUNDS_THAT_COUNT)
    if table.id == table_ids.CHAMPIONS_TABLE and bonus:
        table = evolve(table, dice=parse_dice(f"{table.dice}+{bonus}"))
    if _drops_a_die(table, wounds):
        faces = yield from each_die(3, f"{prompt}: three dice, of which he drops one", "eye", log)
        totals = sorted({sum(pair) for pair in combinations(faces, 2)}, reverse=True)
        rows = [(total, table.row_at(total)) for total in totals]
        offers = [((total, row), f"{total}: {row.name}", row.text) for total, row in rows]
        total, row = yield from choose("Which two dice does he keep?", "keep", offers)
        log.append(Throw(table.dice, total, row.name, table.id))
        return row
    return (yield from roll_table(RollTable(prompt, table), log))


def _gain_reroll(writer: WarbandWriter, id: int) -> Procedure[None]:
    yield from ()  # A procedure is a generator, even if it asks nothing.
    writer.revise(id, rerolls=writer.band[id].rerolls + 1)


def _gain_item(writer: WarbandWriter, id: int) -> Procedure[None]:
    yield from arming.take_item(writer, id)


def _apotheosis(writer: WarbandWriter, id: int) -> Procedure[None]:
    """Asks which favour the character wants of the gods, and grants it."""
    model = writer.band[id]
    library = writer.library
    greatness = fates.divine_greatness(library)

    def seek_daemonhood() -> Procedure[None]:
        attained = yield from fates.daemonhood(writer, id)
        if not attained:
            yield from receive(writer, id, greatness)

    def gain_level() -> Procedure[None]:
        writer.revise(id, extra_levels=model.extra_levels + 1)
        writer.note(f"{model.title} is a level {model.level + 1} wizard.")
        yield from arming.learn_spells(writer)

    offers: list[Offer[Callable[[], Procedure[None]]]] = [
        (partial(receive, writer, id, greatness), greatness.name, greatness.text)
    ]
    if hiring.open_gifts(library, writer.band, model):
        offers.append((partial(arming.take_gift, writer, id), "A gift", ""))
    if hiring.any_wargear(library, writer.band, model):
        take_wargear = partial(arming.take_any_wargear, writer, id)
        offers.append((take_wargear, "Wargear", "Any mundane piece."))
    if writer.rules.kept_spells and 0 < model.level < _TOP_LEVEL:
        offers.append((gain_level, "A wizard's level", ""))
    if model.rank is Rank.CHAMPION:
        hint = "He tests Ld, and has Divine Greatness if he fails."
        # Daemonhood is the default only if the band would survive it.
        if writer.band.ranked(Rank.ASPIRANT):
            offers.insert(0, (seek_daemonhood, "Daemonhood", hint))
        else:
            hint += " With no heir, the band ends when a Prince leaves."
            offers.append((seek_daemonhood, "Daemonhood", hint))
    grant = yield from choose(f"What does {model.title} ask of the gods?", "apotheosis", offers)
    yield from grant()


_PROCEDURES: dict[ProcedureName, Callable[[WarbandWriter, int], Procedure[None]]] = {
    ProcedureName.DAMNATION: fates.damnation,
    ProcedureName.APOTHEOSIS: _apotheosis,
    ProcedureName.REROLL: _gain_reroll,
    ProcedureName.MAGIC_ITEM: _gain_item,
    ProcedureName.MOUNT: arming.take_mount,
}
