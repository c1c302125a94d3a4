"""The pieces of play that a GM can start. Each returns the id of whom it was about."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import LAST_DAY, Campaign, ChronicleEntry, Side
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.remove_reward import remove_reward
from chaos_sheet.domain.games.champions.enums import Fate, StepKind
from chaos_sheet.domain.games.champions.rules.aftermath import crumble_if_due, hold_to_fate
from chaos_sheet.domain.games.champions.rules.apply_effects import AFRESH, receive, roll_and_receive
from chaos_sheet.domain.games.champions.rules.battles import (
    Conduct,
    Reckoning,
    count_the_cost,
    reckon,
)
from chaos_sheet.domain.games.champions.rules.companions import end_boon
from chaos_sheet.domain.games.champions.rules.creation import Origin, create
from chaos_sheet.domain.games.champions.rules.fates import meet_fate
from chaos_sheet.domain.games.champions.rules.magic import magic_level
from chaos_sheet.domain.games.champions.rules.retinue import reward_a_follower
from chaos_sheet.domain.games.champions.rules.rewards import (
    fill_reward,
    gain_reward,
    gift_of_the_gods,
)
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, PendingFate
from chaos_sheet.engine.procedure import Answerer, Procedure
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import RuleError

PATRONS_TABLE = "his patron's"
ALIVE = "alive"
ANY_FATE = "any-fate"
USUAL_REWARDS = 6
MAX_REWARDS = 100
_LONGEST_CAREER = 500


@frozen(kw_only=True)
class NewChampion:
    origin: Origin
    rewards: int | None = 0
    """Rolls after the opening pair. None goes on until the career ends."""
    fate: Fate | None = None
    """The end that is wanted, when `rewards` is None; or a skeleton, after his rewards."""

    @classmethod
    def ending_as(cls, ending: str, origin: Origin, rewards: int) -> "NewChampion":
        """`ending` is ALIVE, ANY_FATE or a fate."""
        fate = None if ending in (ALIVE, ANY_FATE) else Fate(ending)
        counted = ending in (ALIVE, Fate.SKELETON)
        return cls(origin=origin, rewards=rewards if counted else None, fate=fate)

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = yield from create(draft, RULEBOOK, self.origin)
        rolled = 0
        while writer.state.fate is None and rolled != self.rewards:
            if rolled == _LONGEST_CAREER:
                raise RuleError(f"No fate came in {rolled} rewards. Can these tables give one?")
            yield from gain_reward(writer)
            rolled += 1
        if self.fate is Fate.SKELETON and writer.state.fate is None:
            yield from meet_fate(writer, PendingFate(Fate.DEAD, "He was slain."))
        return writer.id

    def is_met_by(self, campaign: Campaign, id: str) -> bool:
        fate = campaign.get(id, ChaosCharacter).state.fate
        return fate is self.fate or (self.rewards is None and self.fate is None)


@frozen
class Reward:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from gain_reward(CharacterWriter.of(draft, RULEBOOK, self.id))
        return self.id


@frozen
class Bestow:
    """One roll on a table by the GM's own will. It is no reward, and costs no skills."""

    id: str
    table: str | None
    """None gives a level of magic instead."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CharacterWriter.of(draft, RULEBOOK, self.id)
        writer.begin(StepKind.BOON)
        if self.table is None:
            yield from magic_level(writer, AFRESH)
        elif self.table == PATRONS_TABLE:
            yield from gift_of_the_gods(writer, AFRESH)
        else:
            yield from roll_and_receive(writer, self.table)
        yield from end_boon(writer)
        return self.id


@frozen
class MeetFate:
    id: str
    fate: Fate
    reason: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from meet_fate(
            CharacterWriter.of(draft, RULEBOOK, self.id), PendingFate(self.fate, self.reason)
        )
        return self.id


@frozen
class FollowerReward:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from reward_a_follower(CharacterWriter.of(draft, RULEBOOK, self.id), None)
        return self.id


@frozen
class RemoveReward:
    """Take one reward out of his history, and perhaps roll another in its place."""

    id: str
    seq: int
    roll_again: bool = False

    def __call__(self, draft: Draft) -> Procedure[str]:
        old = next(
            step for step in draft.base.get(self.id, ChaosCharacter).steps if step.seq == self.seq
        )
        removal = remove_reward(draft.base, self.id, self.seq)
        draft.rebase(removal.campaign)
        writer = CharacterWriter.of(draft, RULEBOOK, self.id)
        writer.begin(f"{removal.name} {'rolled again' if self.roll_again else 'removed'}")
        writer.step.notes += removal.consequences
        writer.end()
        ended = writer.state.fate is not None
        cause = writer.step.seq
        if self.roll_again:
            writer.begin_in_place_of(old)
            yield from fill_reward(writer)
        if ended:
            yield from hold_to_fate(writer, old.seq if self.roll_again else cause)
        return self.id


@frozen(kw_only=True)
class Battle:
    day: int
    place: str
    text: str = ""
    sides: tuple[Side, ...]
    conduct: Mapping[str, Conduct]

    def __call__(self, draft: Draft) -> Procedure[str]:
        today = max(draft.base.day, self.day)
        draft.base = evolve(draft.base, day=self.day)
        yield from new_day(draft)
        seq = draft.next_seq()
        about = tuple(self.conduct)
        draft.add_record(
            ChronicleEntry(
                seq=seq,
                day=self.day,
                about=about,
                sides=self.sides,
                text=self.text,
                place=self.place,
            )
        )
        fallen = {
            id for each in self.conduct.values() for id, count in each.casualties.items() if count
        }
        reckonings = []
        for id, conduct in self.conduct.items():
            champion = CharacterWriter.of(draft, RULEBOOK, id)
            conduct = evolve(conduct, slain=conduct.slain or id in fallen)
            champion.begin(f"Battle at {self.place}" if self.place else "Battle", seq)
            reckonings.append(
                Reckoning(champion, conduct, reckon(champion, conduct), champion.step.seq)
            )
            champion.end()
        yield from count_the_cost(reckonings)
        draft.base = evolve(draft.base, day=today)
        yield from new_day(draft)
        return about[0]


@frozen
class OffScreenBattle:
    id: str
    day: int

    def can_happen(self, campaign: Campaign) -> bool:
        return campaign.get(self.id, ChaosCharacter).can_be_rewarded

    def __call__(self, draft: Draft) -> Procedure[str]:
        draft.base = evolve(draft.base, day=self.day)
        champion = CharacterWriter.of(draft, RULEBOOK, self.id)
        champion.begin("Meanwhile")
        table = draft.library.table(table_ids.MEANWHILE)
        row = yield from champion.roll_on(RollTable(table.name, table, champion.barred(table)))
        champion.note(f"{row.name}. {row.text}")
        yield from receive(champion, row)
        yield from end_boon(champion)
        return self.id


def off_screen_battles(
    campaign: Campaign, ids: Sequence[str], battles_each: int, days: int
) -> list[OffScreenBattle]:
    """Returns the champions' battles, spread evenly over the coming days, earliest first."""
    battles = []
    for number in range(1, battles_each + 1):
        day = min(campaign.day + days * number // battles_each, LAST_DAY)
        battles += [OffScreenBattle(id, day) for id in ids]
    return battles


def free_champions(campaign: Campaign) -> Iterator[ChaosCharacter]:
    """Yields the living champions who follow nobody, and so can fight off the screen."""
    for subject in campaign.under(None):
        if isinstance(subject, ChaosCharacter) and subject.can_be_rewarded:
            yield subject


def with_heirs(random: Random) -> Answerer:
    """Unattended, but a warband passes to its best follower rather than scattering."""
    return lambda request: request.obvious(random)


def new_day(draft: Draft) -> Procedure[None]:
    for each in draft.base.all_under(None):
        if (
            isinstance(each, ChaosCharacter)
            and each.is_champion
            and (each.id in draft.writers or each.state.fate is Fate.SKELETON)
        ):
            yield from crumble_if_due(CharacterWriter.of(draft, RULEBOOK, each.id))
