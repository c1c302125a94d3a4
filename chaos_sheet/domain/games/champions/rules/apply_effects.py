"""Rules for receiving a row or an entry: holding it, and carrying out its effects."""

from collections.abc import Iterable

from attrs import evolve

from chaos_sheet.domain.free_rolls import rolled_out
from chaos_sheet.domain.games.champions import effects as fx
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.games.champions.rules.barred_rows import barred
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context, RuleResult
from chaos_sheet.domain.games.champions.sheets.titles import OPENING_REWARDS
from chaos_sheet.domain.games.champions.steps import CountGift
from chaos_sheet.domain.wfrp import effects as wfrp_fx
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import GIFTS, NOTHING, PARTS, Kind, Tag
from chaos_sheet.domain.wfrp.operations import Change, ChangeMode, Lock
from chaos_sheet.domain.wfrp.profile import STATS, Stat
from chaos_sheet.engine.dice import Dice, parse_dice
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import Option, RollTable
from chaos_sheet.engine.tables import Effect, Entry, RuleError, Table

MAX_DEPTH = 30
MAX_RULES_A_STEP = 1_000
_KINDS: dict[str, Kind | None] = {"": Kind.DETAIL, NOTHING: None} | {kind: kind for kind in Kind}
"""The kind of holding for each value of an entry's `gives`."""
TOP_LEVEL = Context()
"""The context of a result that is not part of any other gift or attribute."""


def receive(
    writer: CharacterWriter, entry: Entry, outer: Context = TOP_LEVEL
) -> Procedure[Context]:
    """Gives the character an entry, and carries out its effects.

    `outer` is the context of whatever led to the entry. Returns the context within the entry, for
    a rule that has more to add to it.
    """
    _guard_against_loops(writer, entry, outer)
    kind = kind_of(entry)
    is_part_of_outer = kind is None or kind in PARTS
    because = outer.because if outer.because and is_part_of_outer else entry.name
    time = writer.state.held.get(entry.ref, 0) + 1

    is_spare = time > 1 and Tag.SPARE in entry.tags
    effects = () if is_spare else entry.effects
    lasting: tuple[Effect, ...] = ()
    if effects:
        lasting = yield from lasting_effects(writer, effects, time)
    if kind is None and lasting:
        # Lasting effects need a holding to belong to.
        kind = Kind.DETAIL
    holding = outer.holding
    if kind is not None:
        if kind in GIFTS:
            count_gift(writer, outer)
        within = outer.holding if kind in PARTS else None
        holding = writer.gain(kind, entry, within=within, lasting=lasting)
    context = Context(because, holding, time, outer.depth + 1, rule=entry.ref)
    if is_spare:
        text = "Does nothing more until it is given to a follower."
        writer.gain(Kind.DETAIL, name="Spare", text=text, within=context.holding, spare=True)
    if effects:
        yield from carry_out(writer, effects, context)
    return context


def _guard_against_loops(writer: CharacterWriter, entry: Entry, outer: Context) -> None:
    """Counts one more row in this step, and raises RuleError if they go too deep or too long."""
    if outer.depth >= MAX_DEPTH:
        raise RuleError(f'"{entry.ref}" is more than {MAX_DEPTH} sub-tables deep. Is it a loop?')
    writer.step.rules_applied += 1
    if writer.step.rules_applied > MAX_RULES_A_STEP:
        raise RuleError(f'"{entry.ref}" comes after {MAX_RULES_A_STEP:,} other rows in one step.')


def kind_of(entry: Entry) -> Kind | None:
    """Returns the kind of holding that an entry gives, or None if it gives none."""
    return _KINDS[entry.gives]


def perform(
    writer: CharacterWriter, effects: Iterable[Effect], context: Context
) -> Procedure[None]:
    """Applies effects that have no row of their own, such as a god's mark."""
    lasting = yield from lasting_effects(writer, effects, context.time)
    if lasting:
        writer.gain(Kind.DETAIL, name=context.because, within=context.holding, lasting=lasting)
    yield from carry_out(writer, effects, context)


def count_gift(writer: CharacterWriter, context: Context) -> None:
    """Adds one to his count of gifts, unless this gift came with another gift or an attribute."""
    if context.holding is None and context.counts:
        writer.do(CountGift())


def add_detail(writer: CharacterWriter, context: Context, name: str, text: str = "") -> None:
    """Records a detail under the context's holding."""
    writer.gain(Kind.DETAIL, name=name, text=text, within=context.holding)


def roll_and_receive(
    writer: CharacterWriter,
    table: str | Table,
    context: Context = TOP_LEVEL,
    free_choice: bool = False,
) -> Procedure[None]:
    """Rolls on a table, or on the table with this id, and receives the row.

    At creation, the GM may roll again if the row would make him Spawn.
    """
    if isinstance(table, str):
        table = writer.library.table(table)
        if not table.id.startswith(f"{GAME}/"):
            # Another game's effects mean nothing to him, so he gets only the words.
            result = yield from rolled_out(writer.library, table, writer.step.throws)
            add_detail(writer, context, table.name, result.text)
            return
    while True:
        before_roll = writer.step.copy() if writer.at_creation else None
        request = RollTable(table.name, table, barred(writer, table), free_choice)
        row = yield from writer.roll_on(request)
        yield from receive(writer, row, context)
        if before_roll is None or before_roll.doom:
            return
        roll_again = yield from _rerolls_spawnhood(writer)
        if not roll_again:
            return
        writer.go_back_to(before_roll, "A result that makes Spawn may be re-rolled at creation.")


def roll_times(
    writer: CharacterWriter, table_id: str, times: int, context: Context
) -> Procedure[None]:
    """Rolls on a table a number of times, and receives each row."""
    for _ in range(times):
        yield from roll_and_receive(writer, table_id, context)


def roll_profile(
    writer: CharacterWriter, creature: Creature, own: bool = False
) -> Procedure[dict[Stat, int]]:
    """Rolls a creature's profile, and returns it.

    With `own` it is the character's own, and is filled in roll by roll for the wizard to show.
    """
    profile = dict.fromkeys(STATS, 0)
    if own:
        writer.character = evolve(writer.character, profile=profile)
    for stat in STATS:
        dice = creature.profile[stat]
        value = yield from writer.roll(dice, f"{creature.name}'s {stat}", stat)
        profile[stat] = max(0, value)
    return profile


def _rerolls_spawnhood(writer: CharacterWriter) -> Procedure[bool]:
    """Offers a re-roll if he is doomed to be Spawn at creation. Returns whether it was taken."""
    doom = writer.step.doom
    if not writer.at_creation or doom is None or doom.fate is not Fate.SPAWN:
        return False
    choice = yield from writer.choose(
        writer.reword("That would make him Spawn. At creation it may be rolled again."),
        "spawn-at-creation",
        Option("re-roll", "Roll again"),
        Option("keep", writer.reword("Let him become Spawn")),
    )
    writer.at_creation = choice == "re-roll"
    return writer.at_creation


def lasting_effects(
    writer: CharacterWriter, effects: Iterable[Effect], time: int
) -> Procedure[tuple[Effect, ...]]:
    """Returns the lasting effects that apply, with their dice rolled and conditions removed."""
    kept: list[Effect] = []
    for effect in effects:
        if isinstance(effect, wfrp_fx.Lasting) and conditions_met(writer, effect, time):
            if isinstance(effect, wfrp_fx.MagicPoints):
                points = yield from writer.roll(effect.amount, "Magic points", "magic-points")
                effect = evolve(effect, amount=parse_dice(str(points)))
            elif isinstance(effect, wfrp_fx.Points):
                points = yield from writer.roll(effect.amount, effect.name, "points")
                effect = evolve(effect, amount=parse_dice(str(points)))
            kept.append(evolve(effect, when=None) if effect.when else effect)
    return tuple(kept)


def carry_out(
    writer: CharacterWriter, effects: Iterable[Effect], context: Context
) -> Procedure[None]:
    """Runs the rule for each effect that applies. Lasting effects have no rule: they are held."""
    for effect in effects:
        rule = writer.rulebook.effects.get(type(effect))
        if rule is not None and conditions_met(writer, effect, context.time):
            procedure = rule(writer, effect, context)
            if procedure is not None:
                yield from procedure


def conditions_met(writer: CharacterWriter, effect: Effect, time: int = 1) -> bool:
    """Returns whether an effect applies. `time` is 1 for his first of its row, and so on."""
    when = effect.when if isinstance(effect, wfrp_fx.Conditional) else None
    if when is None:
        return True
    state = writer.state
    creature = writer.character.creature
    race = creature.id if creature.home == table_ids.RACES else None
    return (
        when.allows_patron(writer.god.id)
        and (not when.race or race in when.race)
        and race not in when.not_race
        and (when.stat is None or when.value is None or state.value(when.stat) in when.value)
        and (when.rewards is None or max(0, state.rewards - OPENING_REWARDS) in when.rewards)
        and (when.time is None or time in when.time)
        and (when.has is None or state.held[when.has] > 0)
        and (when.lacks is None or state.held[when.lacks] == 0)
        and (when.has_attack is None or state.has_attack(when.has_attack))
        and (when.lacks_attack is None or not state.has_attack(when.lacks_attack))
    )


def add(writer: CharacterWriter, effect: wfrp_fx.Add, context: Context) -> Procedure[None]:
    amount = effect.amount
    if isinstance(amount, Dice):
        amount = yield from writer.roll(amount, f"Added to {effect.stat}", effect.stat)
    writer.change(
        Change(
            effect.stat,
            ChangeMode.ADD,
            amount,
            context.because,
            effect.min,
            effect.max,
            fatal=effect.fatal,
            holding=context.holding,
        )
    )


def multiply(writer: CharacterWriter, effect: wfrp_fx.Multiply, context: Context) -> None:
    writer.change(
        Change(
            effect.stat,
            ChangeMode.MULTIPLY,
            effect.by,
            context.because,
            round=effect.round,
            holding=context.holding,
        )
    )


def set_to(writer: CharacterWriter, effect: wfrp_fx.Set, context: Context) -> None:
    writer.change(
        Change(effect.stat, ChangeMode.SET, effect.to, context.because, holding=context.holding)
    )
    if effect.lock:
        writer.do(Lock(effect.stat, context.because, context.holding))


def at_least(writer: CharacterWriter, effect: wfrp_fx.AtLeast, context: Context) -> None:
    value = effect.value + writer.state.held[effect.plus_each or ""]
    writer.change(
        Change(effect.stat, ChangeMode.FLOOR, value, context.because, holding=context.holding)
    )


def crossbreed(writer: CharacterWriter, effect: fx.Crossbreed, context: Context) -> Procedure[None]:
    """Rolls another creature's profile, and averages each of his characteristics with it."""
    other_profile = yield from roll_profile(writer, writer.library.entry(effect.creature, Creature))
    for stat, value in other_profile.items():
        writer.change(
            Change(stat, ChangeMode.MEAN, value, context.because, holding=context.holding)
        )


def measure(writer: CharacterWriter, effect: fx.Measure, context: Context) -> Procedure[None]:
    """Rolls a figure, adds any characteristic that the effect names, and records the total."""
    figure = yield from writer.roll(effect.dice, effect.name, "measure")
    if effect.stat:
        figure += writer.state.value(effect.stat)
    add_detail(writer, context, effect.name, f"{figure}.")


def roll_on(writer: CharacterWriter, effect: fx.RollOn, context: Context) -> Procedure[None]:
    times = effect.times.constant
    if effect.times.pools:
        prompt = f"Rolls on {writer.library.table(effect.table).name}"
        times = yield from writer.roll(effect.times, prompt, "times")
    for _ in range(times):
        yield from roll_and_receive(writer, effect.table, context)


def choose_from(
    writer: CharacterWriter, effect: fx.ChooseFrom, context: Context
) -> Procedure[None]:
    return roll_and_receive(writer, effect.table, context, free_choice=True)


def grant(writer: CharacterWriter, effect: fx.Grant, context: Context) -> Procedure[None]:
    """Gives him the entry that the effect names, asking first if it is optional."""
    entry = writer.library.entry(effect.rule, Entry)
    if effect.optional:
        choice = yield from writer.choose(
            f"{writer.name} may have: {entry.name}",
            entry.ref,
            Option("no", "Leave it"),
            Option("yes", "Take it", entry.text),
        )
        if choice == "no":
            return
    yield from receive(writer, entry, context)


def run_procedure(writer: CharacterWriter, effect: fx.RunProcedure, context: Context) -> RuleResult:
    return writer.rulebook.procedures[effect.name](writer, context)
