"""Receiving a row or entry: holding it, and carrying out its effects."""

from collections.abc import Iterable

from attrs import evolve

from chaos_sheet.domain.champions import effects as fx
from chaos_sheet.domain.champions.entries import Creature
from chaos_sheet.domain.champions.profile import STATS, Stat
from chaos_sheet.domain.champions.rules.scribe import Context, Outcome, Scribe
from chaos_sheet.domain.champions.steps import Change, CountGift, How, Lock
from chaos_sheet.domain.champions.terms import GIFTS, NOTHING, PARTS, Fate, Kind, Tag
from chaos_sheet.engine.dice import Dice, parse_dice
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import Option, RollTable
from chaos_sheet.engine.tables import Effect, Entry, RuleError, Table

MAX_DEPTH = 30
MAX_RULES_A_STEP = 1_000
_KINDS: dict[str, Kind | None] = {"": Kind.DETAIL, NOTHING: None} | {kind: kind for kind in Kind}
AFRESH = Context()
"""Not within any other gift or attribute."""


def receive(scribe: Scribe, entry: Entry, outer: Context = AFRESH) -> Procedure[Context]:
    """Returns the context within the entry, for a rule that has more to add to it."""
    if outer.depth >= MAX_DEPTH:
        raise RuleError(f'"{entry.ref}" is more than {MAX_DEPTH} sub-tables deep. Is it a loop?')
    scribe.step.rules_applied += 1
    if scribe.step.rules_applied > MAX_RULES_A_STEP:
        raise RuleError(f'"{entry.ref}" comes after {MAX_RULES_A_STEP:,} other rows in one step.')
    kind = kind_of(entry)
    because = outer.because if outer.because and (kind is None or kind in PARTS) else entry.name
    time = scribe.standing.held.get(entry.ref, 0) + 1
    context = Context(because, outer.holding, time, outer.depth + 1, True, entry.ref)
    spare = context.time > 1 and Tag.SPARE in entry.tags
    effects = () if spare else entry.effects
    lasting = (yield from lasting_effects(scribe, effects, context)) if effects else ()
    if kind is not None or lasting:
        kind = kind or Kind.DETAIL
        if kind in GIFTS:
            count_gift(scribe, outer)
        within = outer.holding if kind in PARTS else None
        holding = scribe.gain(kind, entry, within=within, lasting=lasting)
        context = Context(because, holding, time, context.depth, True, entry.ref)
    if spare:
        text = "Does nothing more until it is given to a follower."
        scribe.gain(Kind.DETAIL, name="Spare", text=text, within=context.holding, spare=True)
    if effects:
        yield from carry_out(scribe, effects, context)
    return context


def kind_of(entry: Entry) -> Kind | None:
    return _KINDS[entry.gives]


def perform(scribe: Scribe, effects: Iterable[Effect], context: Context) -> Procedure[None]:
    """Carry out effects that have no row of their own, such as a god's mark."""
    lasting = yield from lasting_effects(scribe, effects, context)
    if lasting:
        scribe.gain(Kind.DETAIL, name=context.because, within=context.holding, lasting=lasting)
    yield from carry_out(scribe, effects, context)


def count_gift(scribe: Scribe, context: Context) -> None:
    """What another gift or an attribute brings with it is not a gift more."""
    if context.holding is None and context.counts:
        scribe.do(CountGift())


def detail(scribe: Scribe, context: Context, name: str, text: str = "") -> None:
    scribe.gain(Kind.DETAIL, name=name, text=text, within=context.holding)


def roll_and_receive(
    scribe: Scribe, table: str | Table, context: Context = AFRESH, free_choice: bool = False
) -> Procedure[None]:
    table = scribe.library.table(table) if isinstance(table, str) else table
    while True:
        earlier = scribe.step.copy() if scribe.at_creation else None
        row = yield from scribe.roll_on(
            RollTable(table.name, table, scribe.barred(table), free_choice)
        )
        yield from receive(scribe, row, context)
        if earlier is None or earlier.doom or not (yield from _escapes_spawnhood(scribe)):
            return
        scribe.go_back_to(earlier, "A result that makes Spawn may be re-rolled at creation.")


def roll_times(scribe: Scribe, table_id: str, times: int, context: Context) -> Procedure[None]:
    for _ in range(times):
        yield from roll_and_receive(scribe, table_id, context)


def roll_profile(
    scribe: Scribe, creature: Creature, own: bool = False
) -> Procedure[dict[Stat, int]]:
    """His `own` is written as it is rolled, for the wizard to show."""
    profile = dict.fromkeys(STATS, 0)
    if own:
        scribe.character = evolve(scribe.character, profile=profile)
    for stat in STATS:
        dice = creature.profile[stat]
        profile[stat] = max(0, (yield from scribe.roll(dice, f"{creature.name}'s {stat}", stat)))
    return profile


def _escapes_spawnhood(scribe: Scribe) -> Procedure[bool]:
    doom = scribe.step.doom
    if not scribe.at_creation or doom is None or doom.fate is not Fate.SPAWN:
        return False
    choice = yield from scribe.choose(
        "That would make him Spawn. At creation it may be rolled again.",
        "spawn-at-creation",
        Option("re-roll", "Roll again"),
        Option("keep", "Let him become Spawn"),
    )
    scribe.at_creation = choice == "re-roll"
    return scribe.at_creation


def lasting_effects(
    scribe: Scribe, effects: Iterable[Effect], context: Context
) -> Procedure[tuple[Effect, ...]]:
    """The lasting effects that apply, with their dice rolled and their conditions spent."""
    kept: list[Effect] = []
    for effect in effects:
        if isinstance(effect, fx.Lasting) and _holds(scribe, effect, context):
            if isinstance(effect, fx.MagicPoints):
                points = yield from scribe.roll(effect.amount, "Magic points", "magic-points")
                effect = fx.MagicPoints(amount=parse_dice(str(points)))
            kept.append(evolve(effect, when=None) if effect.when else effect)
    return tuple(kept)


def carry_out(scribe: Scribe, effects: Iterable[Effect], context: Context) -> Procedure[None]:
    """Lasting effects have no rule to carry out: they are held."""
    for effect in effects:
        rule = scribe.rulebook.effects.get(type(effect))
        if rule is not None and _holds(scribe, effect, context):
            yield from rule(scribe, effect, context) or ()


def _holds(scribe: Scribe, effect: Effect, context: Context) -> bool:
    when = effect.when if isinstance(effect, fx.Conditional) else None
    if when is None:
        return True
    standing = scribe.standing
    return (
        (not when.patron or scribe.god.id in when.patron)
        and scribe.god.id not in when.not_patron
        and (when.time is None or context.time in when.time)
        and (when.has is None or standing.held[when.has] > 0)
        and (when.lacks is None or standing.held[when.lacks] == 0)
        and (when.has_attack is None or standing.has_attack(when.has_attack))
        and (when.lacks_attack is None or not standing.has_attack(when.lacks_attack))
    )


def add(scribe: Scribe, effect: fx.Add, context: Context) -> Procedure[None]:
    amount = effect.amount
    if isinstance(amount, Dice):
        amount = yield from scribe.roll(amount, f"Added to {effect.stat}", effect.stat)
    limits = effect.min, effect.max
    scribe.change(
        Change(
            effect.stat,
            How.ADD,
            amount,
            context.because,
            *limits,
            fatal=effect.fatal,
            holding=context.holding,
        )
    )


def multiply(scribe: Scribe, effect: fx.Multiply, context: Context) -> None:
    scribe.change(
        Change(
            effect.stat,
            How.MULTIPLY,
            effect.by,
            context.because,
            round=effect.round,
            holding=context.holding,
        )
    )


def set_to(scribe: Scribe, effect: fx.Set, context: Context) -> None:
    scribe.change(Change(effect.stat, How.SET, effect.to, context.because, holding=context.holding))
    if effect.lock:
        scribe.do(Lock(effect.stat, context.because, context.holding))


def at_least(scribe: Scribe, effect: fx.AtLeast, context: Context) -> None:
    value = effect.value + scribe.standing.held[effect.plus_each or ""]
    scribe.change(Change(effect.stat, How.FLOOR, value, context.because, holding=context.holding))


def crossbreed(scribe: Scribe, effect: fx.Crossbreed, context: Context) -> Procedure[None]:
    other = yield from roll_profile(scribe, scribe.library.entry(effect.creature, Creature))
    for stat, value in other.items():
        scribe.change(Change(stat, How.MEAN, value, context.because, holding=context.holding))


def measure(scribe: Scribe, effect: fx.Measure, context: Context) -> Procedure[None]:
    figure = yield from scribe.roll(effect.dice, effect.name, "measure")
    figure += scribe.standing.value(effect.stat) if effect.stat else 0
    detail(scribe, context, effect.name, f"{figure}.")


def roll_on(scribe: Scribe, effect: fx.RollOn, context: Context) -> Procedure[None]:
    prompt = f"Rolls on {scribe.library.table(effect.table).name}"
    times = yield from scribe.roll(effect.times, prompt, "times")
    yield from roll_times(scribe, effect.table, times, context)


def choose_from(scribe: Scribe, effect: fx.ChooseFrom, context: Context) -> Procedure[None]:
    return roll_and_receive(scribe, effect.table, context, free_choice=True)


def grant(scribe: Scribe, effect: fx.Grant, context: Context) -> Procedure[None]:
    entry = scribe.library.entry(effect.rule, Entry)
    if effect.optional:
        options = Option("no", "Leave it"), Option("yes", "Take it", entry.text)
        if (yield from scribe.choose(f"He may have: {entry.name}", entry.ref, *options)) == "no":
            return
    yield from receive(scribe, entry, context)


def run_procedure(scribe: Scribe, effect: fx.RunProcedure, context: Context) -> Outcome:
    return scribe.rulebook.procedures[effect.name](scribe, context)
