"""Steeds, hounds, familiars and Spawn: the followers that a god gives."""

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import Follower
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.rules.apply_effects import (
    receive,
    roll_and_receive,
    roll_profile,
    roll_times,
)
from chaos_sheet.domain.games.champions.rules.fates import conclude
from chaos_sheet.domain.games.champions.rules.names import make_name
from chaos_sheet.domain.games.champions.rules.warband import UNIT_NAMES
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.games.champions.sheets.titles import kind_of
from chaos_sheet.domain.games.champions.steps import Become, Join
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import ChangeCount, Gain
from chaos_sheet.engine.dice import D6, parse_dice
from chaos_sheet.engine.procedure import Procedure, SubProcedure, ask
from chaos_sheet.engine.requests import Draw, Option, Seed
from chaos_sheet.engine.tables import Entry


def steed(writer: CharacterWriter, context: Context) -> Procedure[None]:
    beast = yield from _patrons_beast(writer, writer.god.riding_beast, "steed")
    mount = Follower(
        creature=beast or table_ids.CHAOS_STEED, role=Role.MOUNT, attributes=D6, optional=True
    )
    yield from _give(writer, mount, context)


def hounds(writer: CharacterWriter, context: Context) -> Procedure[None]:
    beast = yield from _patrons_beast(writer, writer.god.hunting_beast, "hounds")
    if beast:
        gift = Follower(creature=beast, role=Role.BEAST, attributes=D6, optional=True)
    else:
        size = yield from writer.roll(writer.god.pack, "Hounds in the pack", "pack")
        gift = Follower(
            creature=table_ids.CHAOS_HOUND, role=Role.BEAST, count=parse_dice(str(size))
        )
    yield from _give(writer, gift, context)


def spawn_pack(writer: CharacterWriter, context: Context) -> Procedure[None]:
    size = yield from writer.roll(writer.god.pack, "Spawn in the pack", "pack")
    writer.note(f"A pack of {size}.")
    if writer.draft.with_companions:
        yield SubProcedure("Chaos Spawn", roll_times(writer, table_ids.SPAWN_STOCK, size, context))


def follower(writer: CharacterWriter, effect: Follower, context: Context) -> Procedure[None]:
    creature = writer.library.entry(effect.creature, Creature)
    count = yield from writer.roll(effect.count, f"How many: {creature.name}", "count")
    if count > 0 and writer.draft.with_companions:
        making = _make(writer, writer.step.seq, effect, count, context)
        # Options are the GM's to decide, so a follower who has any is made in his sight.
        writer.later(making, unwatched_as="" if effect.offers_choices else creature.name)


def share_frenzy(writer: CharacterWriter, _context: Context) -> None:
    def catch(follower: CharacterWriter, cause: int) -> Procedure[None]:
        follower.begin("His master's frenzy", cause)
        yield from receive(follower, writer.library.entry(table_ids.FRENZY, Entry))
        yield from conclude(follower)

    for each in writer.followers():
        if not each.state.held[table_ids.FRENZY]:
            writer.later(catch(each, writer.step.seq), unwatched_as=each.name)


def end_boon(writer: CharacterWriter) -> Procedure[None]:
    """End a step. For each attribute that it brought, a were's second form gains its own."""

    def mutate(form: CharacterWriter, cause: int) -> Procedure[None]:
        form.begin("Changes with him", cause)
        yield from roll_times(form, table_ids.ATTRIBUTES, times, Context())
        yield from conclude(form)

    ops = writer.step.ops if writer.draft.with_companions else ()
    times = sum(isinstance(op, Gain) and op.kind is Kind.ATTRIBUTE for op in ops)
    for each in writer.charges() if times else ():
        if each.character.role is Role.WERE_FORM:
            writer.later(mutate(each, writer.step.seq), unwatched_as=each.name)
    return conclude(writer)


def equip(writer: CharacterWriter, effect: Follower) -> Procedure[None]:
    def options(refs: tuple[str, ...]) -> list[Option]:
        return [Option(ref, writer.library.entry(ref, Entry).name) for ref in refs]

    kit = list(effect.kit)
    whose = kind_of(writer.character, writer.state.count)
    for group in filter(None, effect.either):
        kit.append((yield from ask(Draw(f"{whose}: armed with which?", options(group), "kit"))))
    for group in effect.may_have:
        offered = Option("", "Nothing more"), *options(group)
        kit.append((yield from writer.choose(f"{whose}: anything more?", "extra-kit", *offered)))
    for ref in filter(None, kit):
        yield from receive(writer, writer.library.entry(ref, Entry))


def _patrons_beast(
    writer: CharacterWriter, beast: str | None, purpose: str
) -> Procedure[str | None]:
    if beast is None:
        return None
    prompt = f"A 6 brings a {writer.library.entry(beast, Creature).name} instead"
    return beast if (yield from writer.roll(D6, prompt, purpose)) == 6 else None


def _give(writer: CharacterWriter, gift: Follower, context: Context) -> Procedure[None]:
    creature = writer.library.entry(gift.creature, Creature)
    count = gift.count.constant
    writer.note(f"A pack of {count}." if count > 1 else f"One {creature.name}.")
    yield from follower(writer, gift, context)


def _make(
    leader: CharacterWriter, cause: int, effect: Follower, count: int, context: Context
) -> Procedure[None]:
    creature = leader.library.entry(effect.creature, Creature)
    seed = yield from ask(Seed(creature.name))
    name = (creature.plural if count > 1 else "") or creature.name
    epithet = ""
    if effect.role is Role.WERE_FORM:
        name = f"{leader.character.name} as {name}"
    elif effect.role is Role.SPAWN:
        name, epithet = make_name(leader.draft, f"{table_ids.NAMES}/spawn", seed)
    elif effect.role is Role.FOLLOWER:
        name = make_name(leader.draft, UNIT_NAMES if count > 1 else leader.god.names, seed)[0]
    writer = CharacterWriter.newcomer(
        leader.draft, leader.rulebook, name, leader.god, creature, effect.role
    )
    writer.step.cause = cause
    writer.do(Join(leader.id, None if effect.role is Role.FOLLOWER else context.holding))
    if count > 1:
        writer.do(ChangeCount(count - 1))
    profile = yield from roll_profile(writer, creature)
    born = evolve(
        writer.character, profile=profile, epithet=epithet, seed=seed, calling=effect.name
    )
    writer.revise(born)
    # Depth carries over, so that a creature which brings its own kind is caught as a loop.
    deeper = Context(depth=context.depth)
    yield from receive(writer, creature, deeper)
    if effect.role is Role.SPAWN:
        writer.do(Become(Fate.SPAWN))
        yield from receive(writer, writer.library.entry(table_ids.STUPIDITY, Entry))
    yield from equip(writer, effect)
    yield from _mutate(writer, effect, deeper)
    yield from conclude(writer)


def _mutate(writer: CharacterWriter, effect: Follower, context: Context) -> Procedure[None]:
    name = kind_of(writer.character, writer.state.count)
    if effect.optional and not (yield from _wants(writer, f"{name}: any attributes?")):
        return
    count = yield from writer.roll(effect.attributes, f"Attributes: {name}", "attributes")
    for n in range(count):
        prompt = f"{name}: another attribute? That is {n} of up to {count}."
        if n and effect.optional and not (yield from _wants(writer, prompt)):
            return
        yield from roll_and_receive(writer, table_ids.ATTRIBUTES, context)


def _wants(writer: CharacterWriter, prompt: str) -> Procedure[bool]:
    options = Option("no", "Leave it as it is"), Option("yes", "Roll", "It cannot be discarded.")
    return (yield from writer.choose(prompt, "optional-attribute", *options)) == "yes"
