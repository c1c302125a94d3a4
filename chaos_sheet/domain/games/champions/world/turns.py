"""The turns of Meanwhile, in each of which every rival makes one move."""

from collections.abc import Sequence
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import LAST_DAY, Campaign
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import new_day
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.world.event import Event
from chaos_sheet.domain.games.champions.world.moves import bide_time, make_move
from chaos_sheet.domain.games.champions.world.places import RollPlaces
from chaos_sheet.domain.games.champions.world.schemes import give_heir_a_story, renew_scheme
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Seed

USUAL_DAYS = 30
"""The length of a turn."""
_FIRST_PLACES = 8
_TRIES = 10


@frozen
class Warbands:
    """The warbands that are moving, by the ids of those who led them at step `since`."""

    ids: tuple[str, ...]
    since: int

    def leader_of(self, campaign: Campaign, id: str) -> ChaosCharacter | None:
        """Returns this champion if he lives, or else whoever has inherited his warband."""
        champion = campaign.get(id, ChaosCharacter)
        if champion.can_be_rewarded:
            return champion
        for heir in campaign.tied_to(id):
            is_heir = isinstance(heir, ChaosCharacter) and heir.state.succeeded == id
            if is_heir and self._has_just_inherited(campaign.get(heir.id, ChaosCharacter), id):
                return self.leader_of(campaign, heir.id)
        return None

    def _has_just_inherited(self, heir: ChaosCharacter, id: str) -> bool:
        earlier = heir.until(self.since)
        return earlier is None or earlier.state.succeeded != id


@frozen
class Prepare:
    """A command that readies a campaign for Meanwhile, by rolling places if it has none."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        if not draft.base.world.places:
            yield from RollPlaces(_FIRST_PLACES)(draft)
        return ""


@frozen
class Move:
    """A command that plays one warband's event, on a day. The campaign must have places."""

    id: str
    day: int
    warbands: Warbands

    def can_happen(self, campaign: Campaign) -> bool:
        return self.warbands.leader_of(campaign, self.id) is not None

    def __call__(self, draft: Draft) -> Procedure[str]:
        morning = Draft(evolve(draft.base, day=self.day), draft.library)
        yield from new_day(morning)
        leader = self.warbands.leader_of(draft.base, self.id)
        assert leader is not None
        yield from give_heir_a_story(morning, leader)
        before = morning.campaign()
        # An event that would end a pinned champion is thrown away, and another is rolled.
        for _ in range(_TRIES):
            event = yield from self._new_event(Draft(before, draft.library))
            yield from make_move(event)
            if not _ends_a_pinned_champion(event.draft):
                break
        else:
            event = yield from self._new_event(Draft(before, draft.library))
            yield from bide_time(event)
        yield from event.finish()
        yield from renew_scheme(event)
        draft.rebase(event.draft.campaign())
        return event.champion.id

    def _new_event(self, draft: Draft) -> Procedure[Event]:
        leaders = {id: self.warbands.leader_of(draft.base, id) for id in self.warbands.ids}
        champion = leaders.pop(self.id)
        assert champion is not None
        others = [leader for leader in leaders.values() if leader is not None]
        seed = yield from ask(Seed("The event"))
        return Event(CharacterWriter.of(draft, RULEBOOK, champion.id), others, seed)


def _ends_a_pinned_champion(draft: Draft) -> bool:
    return any(
        writer.character.pinned and writer.state.fate is not writer.character.state.fate
        for writer in draft.writers.values()
        if isinstance(writer, CharacterWriter)
    )


def moves(campaign: Campaign, ids: Sequence[str], turns: int, days: int) -> list[Move]:
    """Returns each warband's move in each turn of so many days, earliest first."""
    warbands = Warbands(tuple(ids), campaign.sequence)
    planned = []
    for turn in range(turns):
        first_day = campaign.day + turn * days
        # The order changes from turn to turn, so that nobody always has the first blow.
        order = Random(first_day).sample(ids, len(ids))
        for number, id in enumerate(order, start=1):
            day = first_day + max(1, days * number // len(ids))
            planned.append(Move(id, min(day, LAST_DAY), warbands))
    return planned


def last_day(campaign: Campaign, turns: int, days: int) -> int:
    return min(campaign.day + turns * days, LAST_DAY)
