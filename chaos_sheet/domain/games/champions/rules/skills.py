"""Forgetting the former life."""

from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.wfrp.entries import Skill
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.operations import Change, Lose
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import ChooseSome, Option


def lose_unusable_skills(writer: CharacterWriter) -> None:
    """A characteristic that this step took to 0 takes its skills with it."""
    innate = writer.state.innate
    spent = [op.stat for op in writer.step.ops if type(op) is Change and innate[op.stat] < 1]
    for skill in writer.state.of_kind(Kind.SKILL) if spent else ():
        if isinstance(skill.rule, Skill) and skill.rule.stat in spent:
            writer.do(Lose(skill.id))


def forget_skills(writer: CharacterWriter) -> Procedure[None]:
    """Each reward costs D6 skills. Casting goes with a magic level, so it is never among them."""
    skills = writer.state.of_kind(Kind.SKILL)
    if not (skills and writer.house.skill_loss):
        return
    skills.sort(key=lambda skill: skill.tagged(Tag.COMBAT))
    count = yield from writer.roll(D6, "Skills forgotten", "skill-loss")
    lost = [skill.id for skill in skills]
    if count < len(skills):
        options = [Option(str(skill.id), skill.name, skill.text) for skill in skills]
        prompt = f"Which {count} skills does he forget?" if count > 1 else "Which skill goes?"
        lost = [int(id) for id in (yield from ask(ChooseSome(prompt, options, count, "skills")))]
    for id in lost:
        writer.do(Lose(id))
