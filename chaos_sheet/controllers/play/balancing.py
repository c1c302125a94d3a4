"""Making a fight to suit the party: part of a retinue, or a new champion with his."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play import worker
from chaos_sheet.controllers.play.rivals import roll_rival, warband_of
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.wfrp.fight.balancing import Difficulty, Fit, fit
from chaos_sheet.domain.wfrp.fight.record import FOES, PARTY

_MOST_FOLLOWERS = 40


def set_up_fight(
    document: CampaignDocument,
    party: Sequence[ChaosCharacter],
    champion: ChaosCharacter | None,
    difficulty: Difficulty,
    while_waiting: Callable[[], object],
) -> Fit:
    """Makes the foes a champion and as much of his retinue as suits the party, in one undo step.

    With no champion, one is rolled. `while_waiting` is called often, and may raise to cancel.
    """
    if champion is None:
        rival = roll_rival(document, party, difficulty, while_waiting)
        campaign = rival.outcome.campaign
        foes = warband_of(rival.outcome)
        found = rival.fit
    else:
        campaign = document.campaign
        leaders = encounter.models_of([champion])
        followers = encounter.retinue_in_order_of_coming(campaign, champion.id)[:_MOST_FOLLOWERS]
        search = partial(
            fit,
            encounter.fighters_of(party),
            encounter.fighters_of(leaders),
            encounter.fighters_of(followers),
            difficulty,
        )
        found = worker.wait_for(search, while_waiting)
        foes = [*leaders, *followers[: found.followers]]
    old_foes = dict.fromkeys((foe.id for foe in encounter.side_of(campaign, FOES)), 0)
    numbers = old_foes | Counter(foe.id for foe in foes)
    campaign = encounter.with_numbers(campaign, numbers, FOES)
    if not encounter.side_of(campaign, PARTY):
        campaign = encounter.with_numbers(
            campaign, {player.id: player.state.count for player in encounter.party(campaign)}
        )
    document.commit(f"Set up a fight: {difficulty}", Outcome(campaign, ""))
    return found
