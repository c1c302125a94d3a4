"""How a champion's scheme advances, is set back, and is at last achieved."""

from attrs import evolve

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import (
    SCHEME,
    SCHEME_STAGES,
    ChaosCharacter,
    SchemeProgress,
)
from chaos_sheet.domain.games.champions.rules.rewards import gain_reward
from chaos_sheet.domain.games.champions.story.commands import RollStory
from chaos_sheet.domain.games.champions.story.lines import StoryLine, StoryPart
from chaos_sheet.domain.games.champions.world.event import Event
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure

_WORST_SUCCESS = 3


def pursue_scheme(event: Event) -> Procedure[None]:
    """Moves his scheme on or back by one stage. Achieving it earns a reward."""
    champion = event.champion
    scheme = champion.character.story.line(StoryPart.SCHEME)
    assert scheme is not None
    own_places = event.held_by(champion.id)
    yield from event.draw_place([*own_places, *event.held_by(None)])
    champion.begin(SCHEME, event.seq)
    roll = yield from champion.roll(D6, "The scheme", "scheme")
    has_advanced = roll + bool(own_places) >= _WORST_SUCCESS
    old_stage = champion.character.scheme_stage or 0
    stage = old_stage + 1 if has_advanced else max(0, old_stage - 1)
    progress = SchemeProgress(scheme.label or scheme.text, stage)
    champion.revise(evolve(champion.character, scheme_progress=progress))

    if stage == SCHEME_STAGES:
        champion.note(f"Achieves the scheme{_in_words(scheme)}")
        event.tell("achieved")
        event.spread("triumph")
    else:
        if stage == old_stage:
            champion.note("The scheme gets nowhere.")
        else:
            verb = "advances" if has_advanced else "is set back"
            champion.note(f"The scheme {verb}: {stage} of {SCHEME_STAGES} stages done.")
        event.tell("advance" if has_advanced else "setback")
        if stage == SCHEME_STAGES - 1:
            event.tell("nearly")
        event.spread("sighting")
    champion.end()
    if stage == SCHEME_STAGES:
        yield from gain_reward(champion, event.seq)


def renew_scheme(event: Event) -> Procedure[None]:
    """Gives him a new scheme for one that he has achieved, unless that is locked."""
    champion = event.champion
    old = champion.character.story.line(StoryPart.SCHEME)
    if old is None or old.locked or champion.state.fate is not None:
        return
    if champion.character.scheme_stage == SCHEME_STAGES:
        yield from RollStory(champion.id, [StoryPart.SCHEME])(event.draft)
        champion.revise(evolve(champion.character, scheme_progress=None))
        if new := champion.character.story.line(StoryPart.SCHEME):
            champion.write(SCHEME, event.seq, note=f"Begins a new scheme{_in_words(new)}")


def give_heir_a_story(draft: Draft, heir: ChaosCharacter) -> Procedure[None]:
    """Rolls a story for an heir who has none, if the champion before him had one."""
    forerunner = draft.base.subjects.get(heir.state.succeeded or "")
    had_story = isinstance(forerunner, ChaosCharacter) and forerunner.story.lines
    if had_story and not heir.story.lines:
        yield from RollStory(heir.id)(draft)


def _in_words(scheme: StoryLine) -> str:
    """Returns the end of a sentence that has just said "scheme"."""
    return f" to {scheme.label}." if scheme.label else f": {scheme.text}"
