"""Followers who had a life before they came: warriors, sorcerers and wizards."""

from attrs import evolve

from chaos_sheet.domain.champions.effects import Follower
from chaos_sheet.domain.champions.entries import TOP_MAGIC_LEVEL
from chaos_sheet.domain.champions.rules import companions
from chaos_sheet.domain.champions.rules.creation import Origin, begin_life, former_life, mark
from chaos_sheet.domain.champions.rules.rewards import gain_reward
from chaos_sheet.domain.champions.rules.scribe import Context, Scribe
from chaos_sheet.domain.champions.steps import Join
from chaos_sheet.domain.champions.terms import Role
from chaos_sheet.engine.procedure import Aside, Procedure
from chaos_sheet.engine.tables import RuleError

MAX_GENERATIONS = 10


def follower(scribe: Scribe, effect: Follower, context: Context) -> Procedure[None]:
    if effect.role is not Role.CHAMPION and not effect.magic.high:
        yield from companions.follower(scribe, effect, context)
        return
    if _generations_just_made(scribe) > MAX_GENERATIONS:
        raise RuleError(
            f'"{context.rule or context.because}" grants champions who are granted champions, '
            f"more than {MAX_GENERATIONS} deep. Is it a loop?"
        )
    count = yield from scribe.roll(effect.count, f"How many: {effect.name}", "count")
    for _ in range(count if scribe.draft.with_companions else 0):
        scribe.later(_recruit(scribe, effect, scribe.step.seq))


def _generations_just_made(scribe: Scribe) -> int:
    """Counts him and his leaders, as far up as this piece of play has made them."""
    if scribe.id in scribe.draft.base.subjects:
        return 0
    return 1 + (_generations_just_made(scribe.leader) if scribe.leader else 0)


def _recruit(leader: Scribe, effect: Follower, cause: int) -> Procedure[None]:
    origin = Origin(creature=effect.creature, armed=False)
    scribe = yield from begin_life(leader.draft, leader.rulebook, origin, leader.god, effect.role)
    scribe.revise(evolve(scribe.character, calling=effect.name))
    scribe.step.cause, first = cause, scribe.step.seq
    scribe.do(Join(leader.id))
    level = yield from scribe.roll(effect.magic, f"{scribe.name}'s magic level", "wizard-level")
    origin = evolve(origin, wizard_level=min(max(level, 0), TOP_MAGIC_LEVEL))
    yield Aside(scribe.name, former_life(scribe, origin))
    yield from companions.equip(scribe, effect)
    yield from scribe.close()
    if effect.role is Role.CHAMPION:
        yield Aside(scribe.name, _rise(scribe, effect.rewards, first))


def _rise(scribe: Scribe, rewards: int, cause: int) -> Procedure[None]:
    yield from mark(scribe, cause)
    for _ in range(rewards):
        if scribe.standing.fate is None:
            scribe.at_creation = True
            yield from gain_reward(scribe, cause)
            scribe.at_creation = False
