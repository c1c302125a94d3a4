"""Rolling a champion whose whole warband suits the party."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play import worker
from chaos_sheet.controllers.play.unattended import Outcome, run_until_goal_met
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import NewChampion
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.wfrp.enums import Experience
from chaos_sheet.domain.wfrp.fight.balancing import Difficulty, Fit, fit_of_all
from chaos_sheet.engine.answerers import Seeded

_MOST_ATTEMPTS = 100
_ATTEMPTS_AT_ANOTHER_GOD = 70
"""After so many, a god whom another rival has will do, as there may be no other."""
_STRENGTHS = (
    (Experience.GREEN, 0, 0),
    (Experience.GREEN, 2, 1),
    (Experience.SEASONED, 2, 2),
    (Experience.SEASONED, 4, 3),
    (Experience.VETERAN, 4, 4),
    (Experience.VETERAN, 6, 8),
    (Experience.HERO, 8, 16),
)
"""The experience, rewards and most followers of the champions to try, from the weakest up."""


@frozen
class Rival:
    """A champion who is not in the campaign yet, and how the party fares against his warband."""

    outcome: Outcome
    fit: Fit


def champion_of(outcome: Outcome) -> ChaosCharacter:
    return outcome.campaign.get(outcome.subject, ChaosCharacter)


def warband_of(outcome: Outcome) -> list[ChaosCharacter]:
    """Returns the models of a new champion's warband, himself first."""
    retinue = encounter.retinue_for_a_fight(outcome.campaign, outcome.subject)
    return encounter.models_of([champion_of(outcome), *retinue])


def roll_rival(
    document: CampaignDocument,
    party: Sequence[ChaosCharacter],
    difficulty: Difficulty,
    on_progress: Callable[[], object],
    others: Sequence[ChaosCharacter] = (),
) -> Rival:
    """Rolls warbands, stronger or weaker as each turns out, and returns the first that suits.

    If none does, it returns the nearest. His god and his story differ from those of the `others`.
    `on_progress` is called while it waits, and may raise to cancel.
    """
    party_fighters = encounter.fighters_of(party)
    taken_gods = {other.god.id for other in others}
    stories = tuple(other.story for other in others)
    dice = Seeded(document.random)
    strength = len(_STRENGTHS) // 2
    misses = []
    for attempt in range(_MOST_ATTEMPTS):
        on_progress()
        experience, rewards, most_followers = _STRENGTHS[strength]
        origin = Origin(experience=experience, max_followers=most_followers)
        command = NewChampion(origin=origin, rewards=rewards, other_stories=stories)
        outcome = run_until_goal_met(
            command, document.campaign, document.library, dice, on_progress
        )
        if champion_of(outcome).god.id in taken_gods and attempt < _ATTEMPTS_AT_ANOTHER_GOD:
            continue
        leader, *followers = encounter.fighters_of(warband_of(outcome))
        weigh = partial(fit_of_all, party_fighters, leader, followers, difficulty)
        rival = Rival(outcome, worker.wait_for(weigh, on_progress))
        if rival.fit.is_near(difficulty):
            return rival
        misses.append(rival)
        step = 1 if rival.fit.chance > difficulty.chance else -1
        strength = min(max(strength + step, 0), len(_STRENGTHS) - 1)
    return min(misses, key=lambda miss: miss.fit.miss(difficulty))
