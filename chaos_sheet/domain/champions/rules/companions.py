"""Steeds, hounds, familiars and Spawn: the followers that a god gives."""

from attrs import evolve

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.effects import Follower
from chaos_sheet.domain.champions.entries import Creature
from chaos_sheet.domain.champions.rules.fates import conclude
from chaos_sheet.domain.champions.rules.names import make_name
from chaos_sheet.domain.champions.rules.receiving import (
    receive,
    roll_and_receive,
    roll_profile,
    roll_times,
)
from chaos_sheet.domain.champions.rules.scribe import Context, Scribe
from chaos_sheet.domain.champions.rules.warband import UNIT_NAMES
from chaos_sheet.domain.champions.sheets.titles import kind_of
from chaos_sheet.domain.champions.steps import Become, Gain, Join, Muster
from chaos_sheet.domain.champions.terms import Fate, Kind, Role
from chaos_sheet.engine.dice import D6, parse_dice
from chaos_sheet.engine.procedure import Aside, Procedure, ask
from chaos_sheet.engine.requests import Draw, Option, Seed
from chaos_sheet.engine.tables import Entry


def steed(scribe: Scribe, context: Context) -> Procedure[None]:
    beast = yield from _patrons_beast(scribe, scribe.god.riding_beast, "steed")
    mount = Follower(
        creature=beast or homes.CHAOS_STEED, role=Role.MOUNT, attributes=D6, optional=True
    )
    yield from _give(scribe, mount, context)


def hounds(scribe: Scribe, context: Context) -> Procedure[None]:
    beast = yield from _patrons_beast(scribe, scribe.god.hunting_beast, "hounds")
    if beast:
        gift = Follower(creature=beast, role=Role.BEAST, attributes=D6, optional=True)
    else:
        size = yield from scribe.roll(scribe.god.pack, "Hounds in the pack", "pack")
        gift = Follower(creature=homes.CHAOS_HOUND, role=Role.BEAST, count=parse_dice(str(size)))
    yield from _give(scribe, gift, context)


def spawn_pack(scribe: Scribe, context: Context) -> Procedure[None]:
    size = yield from scribe.roll(scribe.god.pack, "Spawn in the pack", "pack")
    scribe.note(f"A pack of {size}.")
    if scribe.draft.with_companions:
        yield Aside("Chaos Spawn", roll_times(scribe, homes.SPAWN_STOCK, size, context))


def follower(scribe: Scribe, effect: Follower, context: Context) -> Procedure[None]:
    creature = scribe.library.entry(effect.creature, Creature)
    count = yield from scribe.roll(effect.count, f"How many: {creature.name}", "count")
    if count > 0 and scribe.draft.with_companions:
        making = _make(scribe, scribe.step.seq, effect, count, context)
        # Options are the GM's to decide, so a follower who has any is made in his sight.
        scribe.later(making, unwatched_as="" if effect.offers_choices else creature.name)


def share_frenzy(scribe: Scribe, _context: Context) -> None:
    def catch(follower: Scribe, cause: int) -> Procedure[None]:
        follower.begin("His master's frenzy", cause)
        yield from receive(follower, scribe.library.entry(homes.FRENZY, Entry))
        yield from conclude(follower)

    for each in scribe.followers():
        if not each.standing.held[homes.FRENZY]:
            scribe.later(catch(each, scribe.step.seq), unwatched_as=each.name)


def end_boon(scribe: Scribe) -> Procedure[None]:
    """End a step. For each attribute that it brought, a were's second form gains its own."""

    def mutate(form: Scribe, cause: int) -> Procedure[None]:
        form.begin("Changes with him", cause)
        yield from roll_times(form, homes.ATTRIBUTES, times, Context())
        yield from conclude(form)

    ops = scribe.step.ops if scribe.draft.with_companions else ()
    times = sum(isinstance(op, Gain) and op.kind is Kind.ATTRIBUTE for op in ops)
    for each in scribe.charges() if times else ():
        if each.character.role is Role.WERE_FORM:
            scribe.later(mutate(each, scribe.step.seq), unwatched_as=each.name)
    return conclude(scribe)


def equip(scribe: Scribe, effect: Follower) -> Procedure[None]:
    def options(refs: tuple[str, ...]) -> list[Option]:
        return [Option(ref, scribe.library.entry(ref, Entry).name) for ref in refs]

    kit, whose = list(effect.kit), kind_of(scribe.character, scribe.standing.count)
    for group in filter(None, effect.either):
        kit.append((yield from ask(Draw(f"{whose}: armed with which?", options(group), "kit"))))
    for group in effect.may_have:
        offered = Option("", "Nothing more"), *options(group)
        kit.append((yield from scribe.choose(f"{whose}: anything more?", "extra-kit", *offered)))
    for ref in filter(None, kit):
        yield from receive(scribe, scribe.library.entry(ref, Entry))


def _patrons_beast(scribe: Scribe, beast: str | None, purpose: str) -> Procedure[str | None]:
    if beast is None:
        return None
    prompt = f"A 6 brings a {scribe.library.entry(beast, Creature).name} instead"
    return beast if (yield from scribe.roll(D6, prompt, purpose)) == 6 else None


def _give(scribe: Scribe, gift: Follower, context: Context) -> Procedure[None]:
    creature, count = scribe.library.entry(gift.creature, Creature), gift.count.constant
    scribe.note(f"A pack of {count}." if count > 1 else f"One {creature.name}.")
    yield from follower(scribe, gift, context)


def _make(
    leader: Scribe, cause: int, effect: Follower, count: int, context: Context
) -> Procedure[None]:
    creature = leader.library.entry(effect.creature, Creature)
    seed = yield from ask(Seed(creature.name))
    name, epithet = (creature.plural if count > 1 else "") or creature.name, ""
    if effect.role is Role.WERE_FORM:
        name = f"{leader.character.name} as {name}"
    elif effect.role is Role.SPAWN:
        name, epithet = make_name(leader.draft, f"{homes.NAMES}/spawn", seed)
    elif effect.role is Role.FOLLOWER:
        name = make_name(leader.draft, UNIT_NAMES if count > 1 else leader.god.names, seed)[0]
    scribe = Scribe.newcomer(leader.draft, leader.rulebook, name, leader.god, creature, effect.role)
    scribe.step.cause = cause
    scribe.do(Join(leader.id, None if effect.role is Role.FOLLOWER else context.holding))
    if count > 1:
        scribe.do(Muster(count - 1))
    profile = yield from roll_profile(scribe, creature)
    born = evolve(
        scribe.character, profile=profile, epithet=epithet, seed=seed, calling=effect.name
    )
    scribe.revise(born)
    # Depth carries over, so that a creature which brings its own kind is caught as a loop.
    deeper = Context(depth=context.depth)
    yield from receive(scribe, creature, deeper)
    if effect.role is Role.SPAWN:
        scribe.do(Become(Fate.SPAWN))
        yield from receive(scribe, scribe.library.entry(homes.STUPIDITY, Entry))
    yield from equip(scribe, effect)
    yield from _mutate(scribe, effect, deeper)
    yield from conclude(scribe)


def _mutate(scribe: Scribe, effect: Follower, context: Context) -> Procedure[None]:
    name = kind_of(scribe.character, scribe.standing.count)
    if effect.optional and not (yield from _wants(scribe, f"{name}: any attributes?")):
        return
    count = yield from scribe.roll(effect.attributes, f"Attributes: {name}", "attributes")
    for n in range(count):
        prompt = f"{name}: another attribute? That is {n} of up to {count}."
        if n and effect.optional and not (yield from _wants(scribe, prompt)):
            return
        yield from roll_and_receive(scribe, homes.ATTRIBUTES, context)


def _wants(scribe: Scribe, prompt: str) -> Procedure[bool]:
    options = Option("no", "Leave it as it is"), Option("yes", "Roll", "It cannot be discarded.")
    return (yield from scribe.choose(prompt, "optional-attribute", *options)) == "yes"
