"""The chronicle's sentences for a series, made from what each step changed."""

from collections import Counter
from collections.abc import Iterator, Sequence

from chaos_sheet.domain.games.favoured.rules import WinChallenge
from chaos_sheet.domain.games.favoured.series import (
    ClashStep,
    Ending,
    GameState,
    Hero,
    HeroFate,
    Series,
)
from chaos_sheet.domain.history.sentences import Sentence, Setting, SubjectStep
from chaos_sheet.domain.history.snapshot_sentences import folded_details
from chaos_sheet.domain.phrases import listed, number_word, with_article

_ENDING_VERBS = {
    Ending.GUARDIAN_SLAIN: "slew",
    Ending.GUARDIAN_FLEES: "drove off",
    Ending.HERO_FLEES: "fled from",
    Ending.HERO_SLAIN: "was slain by",
}
_FATES = {HeroFate.SPAWN: "became Spawn", HeroFate.PRINCE: "became a Daemon Prince"}


def sentences(
    setting: Setting, steps: Sequence[SubjectStep[Series, ClashStep]]
) -> Iterator[Sentence]:
    """Yields each game's start and the heroes' deeds. Counters and empty woods are folded."""
    for series, step in steps:
        told = list(_tell(series, step))
        yield from told
        if not told and (step.notes or not step.rounds):
            yield from folded_details(setting, series, [step])


def _tell(series: Series, step: ClashStep) -> Iterator[Sentence]:
    before = series.clash_before[step.seq]
    after = step.clash
    if after is None:
        return
    if before is None or before.number != after.number:
        yield Sentence(_beginning(series, before, after), step.seq, (series.id,))
        return
    is_in_a_wood = before.challenge is not None or before.searched != after.searched
    place = f"In wood {after.searched[-1]}, " if is_in_a_wood and after.searched else ""
    for side, (old, new) in enumerate(zip(before.heroes, after.heroes, strict=True)):
        deeds = [*_fights(step, before, side), *_gains_and_losses(old, new)]
        is_slain = new.slain and not old.slain
        if is_slain and step.ending is None:
            deeds.append("was slain")
        fate = new.fate if new.fate is not old.fate else None
        if fate:
            deeds.append(_FATES[fate])
        challenge = after.challenge
        if challenge and challenge.side == side and step is series.steps[-1]:
            deeds.append(f"came to face {with_article(challenge.guardian.name)}")
        if deeds:
            text = f"{place}{new.name} {listed(deeds)}."
            yield Sentence(text, step.seq, (series.id,), notable=is_slain or fate is not None)


def _beginning(series: Series, before: GameState | None, after: GameState) -> str:
    parts = [f"Game {after.number} of {series.name} began, among {number_word(after.woods)} woods."]
    if before:
        for old, new in zip(before.heroes, after.heroes, strict=True):
            if old.fate:
                parts.append(f"{new.name} took the place of {old.name}.")
    return " ".join(parts)


def _fights(step: ClashStep, before: GameState, side: int) -> Iterator[str]:
    challenge = before.challenge
    if step.ending and challenge and challenge.side == side:
        yield f"{_ENDING_VERBS[step.ending]} {with_article(challenge.guardian.name)}"
    if step.occasion.endswith(f": {before.heroes[side].name} {WinChallenge.verb}"):
        yield "beat a unit champion"


def _gains_and_losses(old: Hero, new: Hero) -> Iterator[str]:
    if found := [f"the {find.item.name}" for find in new.finds[len(old.finds) :]]:
        yield f"found {listed(found)}"
    old_rewards = Counter(reward.rule.name for reward in old.rewards)
    new_rewards = Counter(reward.rule.name for reward in new.rewards)
    granted = list(new_rewards - old_rewards)
    if new.rerolls > old.rerolls:
        granted.append("a re-roll")
    if granted:
        yield f"was given {listed(granted)} by the gods"
    if lost := list(old_rewards - new_rewards):
        yield f"lost {listed(lost)}"
