"""Rules for losing the skills of a champion's former life."""

from functools import lru_cache

from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.wfrp.entries import Skill
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.operations import Change, Lose
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import ChooseSome, Option


def lose_unusable_skills(writer: CharacterWriter) -> None:
    """Takes away the skills that depend on a characteristic which this step took to 0."""
    innate = writer.state.innate
    zeroed = [op.stat for op in writer.step.ops if type(op) is Change and innate[op.stat] < 1]
    if not zeroed:
        return
    for skill in writer.state.of_kind(Kind.SKILL):
        if isinstance(skill.rule, Skill) and skill.rule.stat in zeroed:
            writer.do(Lose(skill.id))


def forget_skills(writer: CharacterWriter) -> Procedure[None]:
    """Takes away the D6 skills that a reward costs, if the house rules say so.

    Casting goes with a magic level, so it is never among them.
    """
    skills = writer.state.of_kind(Kind.SKILL)
    if not (skills and writer.house.skill_loss):
        return
    skills.sort(key=lambda skill: skill.tagged(Tag.COMBAT))
    count = yield from writer.roll(D6, "Skills forgotten", "skill-loss")
    lost_ids = [skill.id for skill in skills]
    if count < len(skills):
        options = [_option(skill.id, skill.name, skill.text) for skill in skills]
        prompt = f"Which {count} skills are forgotten?" if count > 1 else "Which skill goes?"
        chosen = yield from ask(ChooseSome(prompt, options, count, "skills"))
        lost_ids = [int(option_id) for option_id in chosen]
    for skill_id in lost_ids:
        writer.do(Lose(skill_id))


@lru_cache(maxsize=2048)
def _option(holding_id: int, name: str, text: str) -> Option:
    """Cached, as each reward offers all the skills that are left."""
    return Option(str(holding_id), name, text)
