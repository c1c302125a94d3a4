"""A character in few words, for the chronicle and for search."""

from collections.abc import Iterator

from attrs import evolve

from chaos_sheet.domain.game import StepSummary
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.steps import Step
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind
from chaos_sheet.domain.wfrp.operations import Change, ChangeCount, Gain

_NOTABLE = frozenset({Kind.ATTRIBUTE, Kind.MAGIC_LEVEL, Kind.POWER, *GIFTS})


def step_summaries(character: ChaosCharacter) -> Iterator[StepSummary]:
    for step in character.steps:
        if not step.copied:
            brought = summary(character, step)
            repeats = brought.removesuffix(".").casefold() in step.title.casefold()
            told = " ".join(filter(None, ("" if repeats else brought, *step.notes)))
            yield StepSummary(step.seq, step.day, step.cause, f"{step.title}: {told}".strip(": "))


def summary(character: ChaosCharacter, step: Step) -> str:
    """What a step brought, read from its operations alone. A fold would cost far more."""
    gains = [op for op in step.ops if isinstance(op, Gain) and op.rule != character.creature]
    wholes = [gain for gain in gains if gain.kind in _NOTABLE]
    names = [gain.name or (gain.rule.name if gain.rule else "") for gain in wholes or gains]
    if step is character.steps[0]:
        who = f"{titles.kind_of(character, first_count(character))} {character.career}".strip()
        names = [who, *names[: len(wholes)]]
    names = names or list(dict.fromkeys(op.because for op in step.ops if isinstance(op, Change)))
    names = names or [throw.result for throw in step.throws if throw.table and not step.notes]
    return f"{', '.join(names)}." if names else ""


def first_count(character: ChaosCharacter) -> int:
    return 1 + sum(op.change for op in character.steps[0].ops if isinstance(op, ChangeCount))


def words(character: ChaosCharacter) -> list[str]:
    # A copy, so that searching everyone does not keep everyone's fold in memory.
    character = evolve(character)
    held = (f"{each.name}: {each.text}".strip(": ") for each in character.state.holdings.values())
    tags = (f"#{tag}" for tag in character.tags)
    notes = f"{character.public_notes}\n{character.notes}".splitlines()
    about = character.full_name, titles.rank(character), character.career
    return list(dict.fromkeys(filter(None, (*about, *tags, *notes, *held))))
