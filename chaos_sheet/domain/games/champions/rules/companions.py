"""Rules for the followers that a god gives: steeds, hounds, familiars and Spawn."""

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
from chaos_sheet.domain.games.champions.rules.names import name_follower, sex_of
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.games.champions.sheets.titles import kind_of
from chaos_sheet.domain.games.champions.steps import Become, Join
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Kind, Sex
from chaos_sheet.domain.wfrp.operations import ChangeCount, Gain
from chaos_sheet.engine.dice import D6, parse_dice
from chaos_sheet.engine.procedure import Procedure, SubProcedure, ask
from chaos_sheet.engine.requests import Draw, Option, Seed
from chaos_sheet.engine.tables import Entry


def steed(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Gives him a Chaos Steed or, on a 6, his patron's riding beast."""
    beast = yield from _patrons_beast(writer, writer.god.riding_beast, "steed")
    mount = Follower(
        creature=beast or table_ids.CHAOS_STEED, role=Role.MOUNT, attributes=D6, optional=True
    )
    yield from _give_companion(writer, mount, context)


def hounds(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Gives him a pack of Chaos Hounds or, on a 6, his patron's hunting beast."""
    beast = yield from _patrons_beast(writer, writer.god.hunting_beast, "hounds")
    if beast:
        gift = Follower(creature=beast, role=Role.BEAST, attributes=D6, optional=True)
    else:
        size = yield from writer.roll(writer.god.pack, "Hounds in the pack", "pack")
        size = writer.within_room(size)
        gift = Follower(
            creature=table_ids.CHAOS_HOUND, role=Role.BEAST, count=parse_dice(str(size))
        )
    yield from _give_companion(writer, gift, context)


def spawn_pack(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Gives him a pack of Chaos Spawn, each rolled separately."""
    size = yield from writer.roll(writer.god.pack, "Spawn in the pack", "pack")
    size = writer.within_room(size)
    writer.note(f"A pack of {size}.")
    if writer.draft.with_companions:
        yield SubProcedure("Chaos Spawn", roll_times(writer, table_ids.SPAWN_STOCK, size, context))


def follower(writer: CharacterWriter, effect: Follower, context: Context) -> Procedure[None]:
    """Rolls how many creatures come, and creates them as one unit when the open step closes."""
    creature = writer.library.entry(effect.creature, Creature)
    count = yield from writer.roll(effect.count, f"How many: {creature.name}", "count")
    if not context.by_hand and writer.within_room(count) < count:
        count = writer.within_room(count)
        writer.note(f"{creature.name}: the retinue has room for {count or 'no more'}.")
    if count > 0 and writer.draft.with_companions:
        creation = _create_follower(writer, writer.step.seq, effect, count, context)
        # Options are the GM's to decide, so he watches the creation of a follower who has any.
        writer.later(creation, unwatched_as="" if effect.offers_choices else creature.name)


def share_frenzy(writer: CharacterWriter, _context: Context) -> None:
    """Gives Frenzy to everyone in his retinue who lacks it, when the open step closes."""

    def gain_frenzy(member: CharacterWriter, cause: int) -> Procedure[None]:
        member.begin("The master's frenzy", cause)
        yield from receive(member, writer.library.entry(table_ids.FRENZY, Entry))
        yield from conclude(member)

    for member in writer.followers():
        if not member.state.held[table_ids.FRENZY]:
            writer.later(gain_frenzy(member, writer.step.seq), unwatched_as=member.name)


def conclude_with_were_form(writer: CharacterWriter) -> Procedure[None]:
    """Concludes the open step. His were-form rolls an attribute for each that the step gave him."""
    if writer.draft.with_companions:
        _queue_were_form_attributes(writer)
    return conclude(writer)


def _queue_were_form_attributes(writer: CharacterWriter) -> None:
    count = sum(isinstance(op, Gain) and op.kind is Kind.ATTRIBUTE for op in writer.step.ops)
    if count == 0:
        return

    def mutate(were_form: CharacterWriter, cause: int) -> Procedure[None]:
        were_form.begin("Changes with the other form", cause)
        yield from roll_times(were_form, table_ids.ATTRIBUTES, count, Context())
        yield from conclude(were_form)

    for member in writer.direct_followers():
        if member.character.role is Role.WERE_FORM:
            writer.later(mutate(member, writer.step.seq), unwatched_as=member.name)


def equip(writer: CharacterWriter, effect: Follower) -> Procedure[None]:
    """Gives a new follower his fixed kit, one of each set of alternatives, and any extras."""

    def options(refs: tuple[str, ...]) -> list[Option]:
        return [Option(ref, writer.library.entry(ref, Entry).name) for ref in refs]

    kit = list(effect.kit)
    description = kind_of(writer.character, writer.state.count)
    for alternatives in effect.either:
        if alternatives:
            prompt = f"{description}: armed with which?"
            drawn = yield from ask(Draw(prompt, options(alternatives), "kit"))
            kit.append(drawn)
    for extras in effect.may_have:
        prompt = f"{description}: anything more?"
        nothing = Option("", "Nothing more")
        chosen = yield from writer.choose(prompt, "extra-kit", nothing, *options(extras))
        kit.append(chosen)
    for ref in kit:
        if ref:
            yield from receive(writer, writer.library.entry(ref, Entry))


def _patrons_beast(
    writer: CharacterWriter, beast: str | None, purpose: str
) -> Procedure[str | None]:
    """Rolls a D6 if the patron has a beast of his own. Returns its ref on a 6, or else None."""
    if beast is None:
        return None
    prompt = f"A 6 brings a {writer.library.entry(beast, Creature).name} instead"
    die = yield from writer.roll(D6, prompt, purpose)
    return beast if die == 6 else None


def _give_companion(writer: CharacterWriter, gift: Follower, context: Context) -> Procedure[None]:
    creature = writer.library.entry(gift.creature, Creature)
    count = gift.count.constant
    writer.note(f"A pack of {count}." if count > 1 else f"One {creature.name}.")
    yield from follower(writer, gift, context)


def _create_follower(
    leader: CharacterWriter, cause: int, effect: Follower, count: int, context: Context
) -> Procedure[None]:
    """Creates a follower, or a unit of `count`, with its profile, kit and attributes."""
    if not context.by_hand:
        count = leader.within_room(count)
    if count == 0:
        return
    creature = leader.library.entry(effect.creature, Creature)
    seed = yield from ask(Seed(creature.name))
    is_one_person = effect.role is Role.FOLLOWER and count == 1
    sex = sex_of(creature, seed) if is_one_person else Sex.MALE
    name, epithet = name_follower(leader, creature, effect.role, count, seed, sex)
    writer = CharacterWriter.newcomer(
        leader.draft, leader.rulebook, name, effect.role, god=leader.god, creature=creature
    )
    writer.step.cause = cause
    # A companion leaves if the gift that brought it is lost, but an ordinary follower stays.
    gift = None if effect.role is Role.FOLLOWER else context.holding
    writer.do(Join(leader.id, gift))
    if count > 1:
        writer.do(ChangeCount(count - 1))
    profile = yield from roll_profile(writer, creature)
    character = evolve(
        writer.character, profile=profile, epithet=epithet, sex=sex, seed=seed, calling=effect.name
    )
    writer.revise(character)
    # Depth carries over, so that a creature which brings its own kind is caught as a loop.
    own_context = Context(depth=context.depth)
    yield from receive(writer, creature, own_context)
    if effect.role is Role.SPAWN:
        writer.do(Become(Fate.SPAWN))
        yield from receive(writer, writer.library.entry(table_ids.STUPIDITY, Entry))
    yield from equip(writer, effect)
    yield from _roll_attributes(writer, effect, own_context)
    yield from conclude(writer)


def _roll_attributes(
    writer: CharacterWriter, effect: Follower, context: Context
) -> Procedure[None]:
    """Rolls a new follower's attributes. If they are optional, the GM may stop before any one."""
    name = kind_of(writer.character, writer.state.count)
    if effect.optional:
        wanted = yield from _wants_attribute(writer, f"{name}: any attributes?")
        if not wanted:
            return
    count = yield from writer.roll(effect.attributes, f"Attributes: {name}", "attributes")
    for rolled in range(count):
        if effect.optional and rolled > 0:
            prompt = f"{name}: another attribute? That is {rolled} of up to {count}."
            wanted = yield from _wants_attribute(writer, prompt)
            if not wanted:
                return
        yield from roll_and_receive(writer, table_ids.ATTRIBUTES, context)


def _wants_attribute(writer: CharacterWriter, prompt: str) -> Procedure[bool]:
    choice = yield from writer.choose(
        prompt,
        "optional-attribute",
        Option("no", "Leave it as it is"),
        Option("yes", "Roll", "It cannot be discarded."),
    )
    return choice == "yes"
