"""Rules for followers who had a life before they came: warriors, sorcerers and wizards."""

from attrs import evolve

from chaos_sheet.domain.games.champions.effects import Follower
from chaos_sheet.domain.games.champions.enums import Role
from chaos_sheet.domain.games.champions.rules import companions
from chaos_sheet.domain.games.champions.rules.creation import begin_life, mark
from chaos_sheet.domain.games.champions.rules.former_life import former_life
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.rules.rewards import gain_reward
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.games.champions.steps import Join
from chaos_sheet.domain.wfrp.entries import TOP_MAGIC_LEVEL
from chaos_sheet.engine.procedure import Procedure, SubProcedure
from chaos_sheet.engine.tables import RuleError

MAX_GENERATIONS = 10


def follower(writer: CharacterWriter, effect: Follower, context: Context) -> Procedure[None]:
    """Carries out a Follower effect. Champions and spellcasters are each given a former life."""
    if effect.role is not Role.CHAMPION and not effect.magic.high:
        yield from companions.follower(writer, effect, context)
        return
    if _generations_just_made(writer) > MAX_GENERATIONS:
        raise RuleError(
            f'"{context.rule or context.because}" grants champions who are granted champions, '
            f"more than {MAX_GENERATIONS} deep. Is it a loop?"
        )
    count = yield from writer.roll(effect.count, f"How many: {effect.name}", "count")
    if writer.draft.with_companions:
        for _ in range(count):
            writer.later(_recruit(writer, effect, writer.step.seq, context))


def _generations_just_made(writer: CharacterWriter) -> int:
    """Counts him and his leaders, as far up as they were created by the current command."""
    if writer.id in writer.draft.base.subjects:
        return 0
    if writer.leader is None:
        return 1
    return 1 + _generations_just_made(writer.leader)


def _recruit(
    leader: CharacterWriter, effect: Follower, cause: int, context: Context
) -> Procedure[None]:
    """Creates one follower with a former life, and with rewards if he is a champion."""
    if leader.room_for_followers == 0 and not context.by_hand:
        return
    experience = leader.head.character.experience.one_less
    origin = Origin(creature=effect.creature, experience=experience, armed=False)
    writer = yield from begin_life(
        leader.draft, leader.rulebook, origin, leader.god, effect.role, leader
    )
    writer.revise(evolve(writer.character, calling=effect.name))
    writer.step.cause = cause
    first_seq = writer.step.seq
    writer.do(Join(leader.id))
    level = yield from writer.roll(effect.magic, f"{writer.name}'s magic level", "wizard-level")
    origin = evolve(origin, wizard_level=min(max(level, 0), TOP_MAGIC_LEVEL))
    yield SubProcedure(writer.name, former_life(writer, origin))
    yield from companions.equip(writer, effect)
    yield from writer.close()
    if effect.role is Role.CHAMPION:
        yield SubProcedure(writer.name, _make_champion(writer, effect.rewards, first_seq))


def _make_champion(writer: CharacterWriter, rewards: int, cause: int) -> Procedure[None]:
    """Gives a recruit his god's mark and further rewards, all as part of his creation."""
    yield from mark(writer, cause)
    for _ in range(rewards):
        if writer.state.fate is None:
            writer.at_creation = True
            yield from gain_reward(writer, cause)
            writer.at_creation = False
