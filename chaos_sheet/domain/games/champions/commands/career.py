"""Commands that advance a champion's career. Each returns the id of the character concerned."""

from collections.abc import Mapping, Sequence
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Side
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.remove_reward import remove_reward
from chaos_sheet.domain.games.champions.enums import Fate, StepKind
from chaos_sheet.domain.games.champions.fights.ending import Ending
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.games.champions.rules.aftermath import crumble_if_due, reapply_fate
from chaos_sheet.domain.games.champions.rules.apply_effects import TOP_LEVEL, roll_and_receive
from chaos_sheet.domain.games.champions.rules.battles import (
    BattleOutcome,
    Conduct,
    record_earnings,
    record_hurts,
    resolve_outcomes,
)
from chaos_sheet.domain.games.champions.rules.companions import conclude_with_were_form
from chaos_sheet.domain.games.champions.rules.creation import create
from chaos_sheet.domain.games.champions.rules.fates import meet_fate
from chaos_sheet.domain.games.champions.rules.magic import magic_level
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.rules.retinue import reward_a_follower
from chaos_sheet.domain.games.champions.rules.rewards import (
    fill_reward,
    gain_reward,
    gift_of_the_gods,
)
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.warband import lose_members
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, PendingFate
from chaos_sheet.domain.games.champions.story.commands import give_first_story
from chaos_sheet.domain.games.champions.story.lines import Story
from chaos_sheet.domain.games.champions.world.grudges import resent_defeat
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.engine.procedure import Answerer, Procedure
from chaos_sheet.engine.tables import RuleError

PATRONS_TABLE = "his patron's"
ALIVE = "alive"
ANY_FATE = "any-fate"
USUAL_REWARDS = 6
MAX_REWARDS = 100
_LONGEST_CAREER = 500


@frozen(kw_only=True)
class NewChampion:
    """A command that creates a champion, and rolls some or all of his career."""

    origin: Origin
    rewards: int | None = 0
    """How many rewards to roll after the opening two. None rolls until he meets a fate."""
    fate: Fate | None = None
    """The fate that is wanted, which `is_met_by` checks. For a skeleton, he is slain at the end."""
    other_stories: tuple[Story, ...] = ()
    """Those of champions who are not in the campaign yet, which his is not to repeat."""

    @classmethod
    def ending_as(cls, ending: str, origin: Origin, rewards: int) -> "NewChampion":
        """Returns the command for a career whose `ending` is ALIVE, ANY_FATE or a fate."""
        fate = None if ending in (ALIVE, ANY_FATE) else Fate(ending)
        has_fixed_length = ending in (ALIVE, Fate.SKELETON)
        return cls(origin=origin, rewards=rewards if has_fixed_length else None, fate=fate)

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = yield from create(draft, RULEBOOK, self.origin)
        rolled = 0
        while writer.state.fate is None and rolled != self.rewards:
            if rolled == _LONGEST_CAREER:
                raise RuleError(f"No fate came in {rolled} rewards. Can these tables give one?")
            yield from gain_reward(writer)
            rolled += 1
        if self.fate is Fate.SKELETON and writer.state.fate is None:
            yield from meet_fate(writer, PendingFate(Fate.DEAD, "Slain."))
        give_first_story(writer, self.other_stories)
        return writer.id

    def is_met_by(self, campaign: Campaign, id: str) -> bool:
        """Returns whether the champion with this id ended in the way that was wanted."""
        fate = campaign.get(id, ChaosCharacter).state.fate
        any_fate_will_do = self.rewards is None and self.fate is None
        return any_fate_will_do or fate is self.fate


@frozen
class Reward:
    """A command that rolls one reward for a champion."""

    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from gain_reward(CharacterWriter.of(draft, RULEBOOK, self.id))
        return self.id


@frozen
class Bestow:
    """A command that gives him one roll on a table. It is not a reward, and costs no skills."""

    id: str
    table: str | None
    """A table's id, or PATRONS_TABLE. None gives a level of magic instead."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CharacterWriter.of(draft, RULEBOOK, self.id)
        writer.begin(StepKind.BOON)
        if self.table is None:
            yield from magic_level(writer, TOP_LEVEL)
        elif self.table == PATRONS_TABLE:
            yield from gift_of_the_gods(writer, TOP_LEVEL)
        else:
            yield from roll_and_receive(writer, self.table)
        yield from conclude_with_were_form(writer)
        return self.id


@frozen
class MeetFate:
    """A command that makes a character meet a fate of the GM's choosing."""

    id: str
    fate: Fate
    reason: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CharacterWriter.of(draft, RULEBOOK, self.id)
        yield from meet_fate(writer, PendingFate(self.fate, self.reason))
        return self.id


@frozen
class FollowerReward:
    """A command that rolls a reward for one of this champion's followers."""

    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from reward_a_follower(CharacterWriter.of(draft, RULEBOOK, self.id), None)
        return self.id


@frozen
class RemoveReward:
    """A command that takes a reward out of his history, and may roll another in its place."""

    id: str
    seq: int
    roll_again: bool = False

    def __call__(self, draft: Draft) -> Procedure[str]:
        character = draft.base.get(self.id, ChaosCharacter)
        removed_step = next(step for step in character.steps if step.seq == self.seq)
        removal = remove_reward(draft.base, self.id, self.seq)
        draft.rebase(removal.campaign)

        writer = CharacterWriter.of(draft, RULEBOOK, self.id)
        action = "rolled again" if self.roll_again else "removed"
        writer.begin(f"{removal.name} {action}")
        writer.step.notes += removal.consequences
        writer.end()

        had_met_fate = writer.state.fate is not None
        cause = writer.step.seq
        if self.roll_again:
            cause = removed_step.seq
            writer.begin_in_place_of(removed_step)
            yield from fill_reward(writer)
        if had_met_fate:
            yield from reapply_fate(writer, cause)
        return self.id


@frozen(kw_only=True)
class Battle:
    """A command that enters a battle in the chronicle, and resolves it for each champion."""

    day: int
    place: str
    text: str = ""
    sides: tuple[Side, ...]
    conduct: Mapping[str, Conduct]
    """How each champion or person fared, by his id."""
    ending: Ending | None = None
    """The end of the campaign's fight, if that is the battle. It is then over."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        # The battle may be in the past. Its steps are dated to its own day.
        today = max(draft.base.day, self.day)
        draft.base = evolve(draft.base, day=self.day)
        yield from new_day(draft)
        seq = draft.next_seq()
        champion_ids = tuple(self.conduct)
        draft.add_record(
            ChronicleEntry(
                seq=seq,
                day=self.day,
                about=champion_ids,
                sides=self.sides,
                text=self.text,
                place=self.place,
            )
        )
        outcomes = self.write_battle_steps(draft, seq)
        if self.ending is not None:
            self._end_fight(draft, self.ending, seq)
        yield from self.resolve(outcomes, seq)
        draft.base = evolve(draft.base, day=today)
        yield from new_day(draft)
        return champion_ids[0] if champion_ids else ""

    def resolve(self, outcomes: Sequence[BattleOutcome], cause: int) -> Procedure[None]:
        """Applies casualties, fates, rewards and grudges. `cause` is its entry in the chronicle."""
        yield from resolve_outcomes(outcomes)
        resent_defeat([outcome.champion for outcome in outcomes], self.sides, self.place, cause)

    @property
    def _title(self) -> str:
        return f"Battle at {self.place}" if self.place else "Battle"

    def _end_fight(self, draft: Draft, ending: Ending, cause: int) -> None:
        """Writes what the fight did to followers, who have no step of the battle's own."""
        draft.base = draft.base.with_in_play(GAME, None)
        for follower_id, hurts in ending.hurts.items():
            follower = CharacterWriter.of(draft, RULEBOOK, follower_id)
            if follower_id not in self.conduct and (hurts or follower.state.of_kind(Kind.INJURY)):
                follower.begin(self._title, cause)
                record_hurts(follower, hurts)
                follower.end()
        for unit_id, count in ending.other_casualties.items():
            unit = CharacterWriter.of(draft, RULEBOOK, unit_id)
            lose_members(unit, min(count, unit.state.count), cause)

    def write_battle_steps(self, draft: Draft, cause: int) -> list[BattleOutcome]:
        """Writes what each champion earned, and returns the outcomes that are left to resolve."""
        fallen_ids: set[str] = set()
        for conduct in self.conduct.values():
            fallen_ids.update(unit_id for unit_id, count in conduct.casualties.items() if count)
        outcomes = []
        for champion_id, conduct in self.conduct.items():
            champion = CharacterWriter.of(draft, RULEBOOK, champion_id)
            # A lieutenant may be listed among his master's casualties.
            if champion_id in fallen_ids and champion.state.count == 1:
                conduct = evolve(conduct, slain=True)
            champion.begin(self._title, cause)
            if self.ending and champion_id in self.ending.hurts and not conduct.slain:
                record_hurts(champion, self.ending.hurts[champion_id])
            rolls = record_earnings(champion, conduct)
            outcomes.append(BattleOutcome(champion, conduct, rolls, champion.step.seq))
            champion.end()
        return outcomes


def obvious_answerer(random: Random) -> Answerer:
    """Returns an answerer that takes every obvious choice, so a warband passes to an heir."""
    return lambda request: request.obvious(random)


def new_day(draft: Draft) -> Procedure[None]:
    """Crumbles every Skeleton Champion whose time is up by the draft's current day."""
    for subject in draft.base.all_under(None):
        if not isinstance(subject, ChaosCharacter) or not subject.is_champion:
            continue
        # Anyone with a writer may have become a skeleton in this draft.
        if subject.id in draft.writers or subject.state.fate is Fate.SKELETON:
            yield from crumble_if_due(CharacterWriter.of(draft, RULEBOOK, subject.id))
