"""The pieces of play that a GM can start. Each returns the id of whom it was about."""

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.rules.creation import Origin, create
from chaos_sheet.domain.champions.rules.fates import meet_fate
from chaos_sheet.domain.champions.rules.magic import magic_level
from chaos_sheet.domain.champions.rules.receiving import AFRESH, roll_and_receive
from chaos_sheet.domain.champions.rules.rewards import end_boon, gain_reward
from chaos_sheet.domain.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.champions.rules.scribe import Doom, Scribe
from chaos_sheet.domain.champions.terms import Fate
from chaos_sheet.domain.draft import Draft
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError

USUAL_REWARDS = 6
MAX_REWARDS = 100
_LONGEST_CAREER = 500


@frozen(kw_only=True)
class NewChampion:
    origin: Origin
    rewards: int | None = 0
    """Rolls after the opening pair. None goes on until the career ends."""
    fate: Fate | None = None
    """The end that is wanted, when `rewards` is None."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        scribe = yield from create(draft, RULEBOOK, self.origin)
        rolled = 0
        while scribe.standing.fate is None and rolled != self.rewards:
            if rolled == _LONGEST_CAREER:
                raise RuleError(f"No fate came in {rolled} rewards. Can these tables give one?")
            yield from gain_reward(scribe)
            rolled += 1
        return scribe.id

    def is_met_by(self, campaign: Campaign, id: str) -> bool:
        fate = campaign.get(id, Character).standing.fate
        return fate is None if self.rewards is not None else self.fate in (None, fate)


@frozen
class Reward:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from gain_reward(Scribe.of(draft, RULEBOOK, self.id))
        return self.id


@frozen
class Bestow:
    """One roll on a table by the GM's own will. It is no reward, and costs no skills."""

    id: str
    table: str | None
    """None gives a level of magic instead."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        scribe = Scribe.of(draft, RULEBOOK, self.id)
        scribe.begin("The GM's gift")
        if self.table is None:
            yield from magic_level(scribe, AFRESH)
        else:
            yield from roll_and_receive(scribe, self.table)
        yield from end_boon(scribe)
        return self.id


@frozen
class MeetFate:
    id: str
    fate: Fate
    reason: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from meet_fate(Scribe.of(draft, RULEBOOK, self.id), Doom(self.fate, self.reason))
        return self.id
