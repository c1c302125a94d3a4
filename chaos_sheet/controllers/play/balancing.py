"""Making a fight to suit the party: part of a retinue, or a new champion with his."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play import worker
from chaos_sheet.controllers.play.unattended import Outcome, run_until_goal_met
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import NewChampion
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.wfrp.enums import Experience
from chaos_sheet.domain.wfrp.fight.balancing import Difficulty, Fit, fit
from chaos_sheet.domain.wfrp.fight.record import FOES, PARTY
from chaos_sheet.engine.answerers import Seeded

_MOST_CANDIDATES = 12
_MOST_FOLLOWERS = 40
_LADDER = (
    (Experience.GREEN, 0),
    (Experience.GREEN, 2),
    (Experience.SEASONED, 3),
    (Experience.VETERAN, 4),
    (Experience.VETERAN, 6),
    (Experience.HERO, 8),
)
"""The experience and the rewards of the champions to try, from the weakest up."""


@frozen
class _Candidate:
    campaign: Campaign
    champion: ChaosCharacter
    followers: Sequence[ChaosCharacter]
    fit: Fit


def set_up_fight(
    document: CampaignDocument,
    party: Sequence[ChaosCharacter],
    champion: ChaosCharacter | None,
    difficulty: Difficulty,
    meanwhile: Callable[[], object],
) -> Fit:
    """Makes the foes a champion and as much of his retinue as suits the party, in one undo step.

    With no champion, one is rolled. `meanwhile` is called while it waits, and may raise to cancel.
    """
    if champion is None:
        best = _rolled_to_fit(document, party, difficulty, meanwhile)
    else:
        best = _fitted(document.campaign, champion, party, difficulty, meanwhile)
    campaign = best.campaign
    old_foes = dict.fromkeys((foe.id for foe in encounter.side_of(campaign, FOES)), 0)
    brought = Counter(follower.id for follower in best.followers[: best.fit.followers])
    numbers = old_foes | {best.champion.id: best.champion.state.count} | brought
    campaign = encounter.with_numbers(campaign, numbers, FOES)
    if not encounter.side_of(campaign, PARTY):
        campaign = encounter.with_numbers(
            campaign, {player.id: player.state.count for player in encounter.party(campaign)}
        )
    document.commit(f"Set up a fight: {difficulty}", Outcome(campaign, ""))
    return best.fit


def _rolled_to_fit(
    document: CampaignDocument,
    party: Sequence[ChaosCharacter],
    difficulty: Difficulty,
    meanwhile: Callable[[], object],
) -> _Candidate:
    """Rolls champions, stronger or weaker as each turns out, until one is near enough."""
    rung = len(_LADDER) // 2
    candidates: list[_Candidate] = []
    while len(candidates) < _MOST_CANDIDATES:
        experience, rewards = _LADDER[rung]
        command = NewChampion(origin=Origin(experience=experience), rewards=rewards)
        dice = Seeded(document.random)
        outcome = run_until_goal_met(command, document.campaign, document.library, dice, meanwhile)
        champion = outcome.campaign.get(outcome.subject, ChaosCharacter)
        candidate = _fitted(outcome.campaign, champion, party, difficulty, meanwhile)
        if candidate.fit.is_near(difficulty):
            return candidate
        candidates.append(candidate)
        step = 1 if candidate.fit.chance > difficulty.chance else -1
        rung = min(max(rung + step, 0), len(_LADDER) - 1)
    return min(candidates, key=lambda candidate: candidate.fit.miss(difficulty))


def _fitted(
    campaign: Campaign,
    champion: ChaosCharacter,
    party: Sequence[ChaosCharacter],
    difficulty: Difficulty,
    meanwhile: Callable[[], object],
) -> _Candidate:
    followers = encounter.retinue_in_order_of_coming(campaign, champion.id)[:_MOST_FOLLOWERS]
    leaders = encounter.fighters_of(encounter.models_of([champion]))
    search = partial(
        fit, encounter.fighters_of(party), leaders, encounter.fighters_of(followers), difficulty
    )
    return _Candidate(campaign, champion, followers, worker.wait_for(search, meanwhile))
