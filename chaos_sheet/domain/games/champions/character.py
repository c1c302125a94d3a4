"""A champion, any creature or unit that follows one, or someone with no god."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Self

from attrs import evolve, field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.campaign import SPONSOR, Tie
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.entries import NO_GOD, God
from chaos_sheet.domain.games.champions.enums import PEOPLE, Fate, Person, Role
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Become, Join, Lead, Leave, Serve, Step
from chaos_sheet.domain.games.champions.story.lines import Story, StoryPart
from chaos_sheet.domain.wfrp.character import Character
from chaos_sheet.domain.wfrp.fight.fighter import Fighter, fighter_of
from chaos_sheet.domain.wfrp.pronouns import IT, Pronouns
from chaos_sheet.engine.tables import Entry

SCHEME = "Scheme"
"""The title of a step in which a scheme moves. Such a step holds only a note."""
SCHEME_STAGES = 3
_Move = Join | Leave | Lead
_PRECEDENCE = {role: place for place, role in enumerate(Role)}


@frozen
class Rival:
    """A rivalry with the champion who has this id."""

    id: str
    arch_enemy: bool = False


@frozen
class Grudge:
    """A wrong that he means to repay. Unlike a rivalry, it is one-sided."""

    against: str
    reason: str
    """Words that follow "for"."""


@frozen
class SchemeProgress:
    """How far he has got with a scheme. It counts only while that is still his scheme."""

    scheme: str
    """The scheme's label, or its text if it has none."""
    stage: int = field(validator=[ge(0), le(SCHEME_STAGES)])


@frozen
class Looks:
    """The GM's own description of him."""

    text: str
    covers: tuple[str, ...] = ()
    """His visible features when it was written, so that later ones can be added to it."""


@frozen(kw_only=True)
class ChaosCharacter(Character):
    """Anyone in this game: a champion, a follower or unit, a player character or a plain NPC."""

    game = "champions"

    role: Role = Role.CHAMPION
    """What he began as."""
    calling: str = ""
    """What such a follower is called, if not by his creature's name."""
    person: Person | None = None
    """Set if he began with no god. He keeps it if he falls to Chaos."""
    god: God = NO_GOD
    began_as_wizard: bool = False
    loner: bool = False
    max_followers: int | None = None
    """The most models that the dice may bring his retinue to."""
    rivals: tuple[Rival, ...] = ()
    looks: Looks | None = None
    story: Story = field(factory=Story)
    scheme_progress: SchemeProgress | None = None
    grudges: tuple[Grudge, ...] = ()
    pinned: bool = False
    """Whether he is kept from every fate while he is off the screen."""
    steps: tuple[Step, ...] = ()

    @cached_property
    def state(self) -> ChampionState:
        return ChampionState(self.profile, self.steps)

    @property
    def is_champion(self) -> bool:
        return self.role is Role.CHAMPION or any(isinstance(op, Lead) for op in self._moves)

    @property
    def is_person(self) -> bool:
        """Returns whether he is a player character or a plain NPC, who has not fallen to Chaos."""
        return self.person is not None and not self.is_champion

    @property
    def is_player(self) -> bool:
        return self.person is Person.PLAYER and self.is_person

    @cached_property
    def fighter(self) -> Fighter:
        """Returns his figures for a fight."""
        is_unit = self.state.count > 1 and not self.is_champion
        return fighter_of(self.member_name if is_unit else self.name, self.state)

    @property
    def member_name(self) -> str:
        """Returns what one of a unit is called, such as "Gorejaw" for The Gorejaws."""
        plural = self.creature.plural
        if plural and self.name.startswith(plural):
            return self.creature.name + self.name.removeprefix(plural)
        name = self.name.removeprefix("The ")
        return name.removesuffix("s") if name != self.name else name

    @property
    def pronouns(self) -> Pronouns:
        return self.pronouns_in(self.state)

    def pronouns_in(self, state: ChampionState) -> Pronouns:
        """Returns the pronouns for him in a given state. A beast, a unit and Spawn are "it"."""
        is_unit = self.role is Role.FOLLOWER and state.count > 1
        if is_unit or self.role not in PEOPLE or state.fate is Fate.SPAWN:
            return IT
        return super().pronouns

    @property
    def can_be_rewarded(self) -> bool:
        return self.is_champion and self.state.fate is None

    @property
    def scheme_stage(self) -> int | None:
        """Returns how many stages of his scheme are done, or None if he has no scheme."""
        line = self.story.line(StoryPart.SCHEME)
        if line is None or not line.text.strip():
            return None
        progress = self.scheme_progress
        return progress.stage if progress and progress.scheme == (line.label or line.text) else 0

    def after_deletion_of(self, names: Mapping[str, str]) -> Self:
        kept = tuple(grudge for grudge in self.grudges if grudge.against not in names)
        return self if len(kept) == len(self.grudges) else evolve(self, grudges=kept)

    @property
    def owner(self) -> str | None:
        """Returns his leader's id, even if he has since left, or None if he is his own master."""
        for move in reversed(self._moves):
            if isinstance(move, Join):
                return move.leader
            if isinstance(move, Lead):
                return None
        return None

    @cached_property
    def leaders(self) -> frozenset[str]:
        """Returns the ids of all whom he has ever followed."""
        return frozenset(op.leader for op in self._moves if isinstance(op, Join))

    @cached_property
    def ties(self) -> tuple[Tie, ...]:
        ties = [Tie("leader", move.leader) for move in self._moves if isinstance(move, Join)]
        ties += [Tie("rival", rival.id) for rival in self.rivals]
        ties += [Tie("enemy", grudge.against) for grudge in self.grudges]
        if self.is_champion:
            for step in self.steps:
                ties += [Tie(SPONSOR, op.sponsor) for op in step.ops if isinstance(op, Serve)]
        for move in self._moves:
            if isinstance(move, Lead) and move.succeeding:
                ties.append(Tie("forerunner", move.succeeding))
        return tuple(ties)

    @property
    def present(self) -> bool:
        return not (self._moves and isinstance(self._moves[-1], Leave))

    @property
    def precedence(self) -> int:
        return _PRECEDENCE[self.role]

    def without_secrets(self) -> Self:
        public_lines = tuple(line for line in self.story.lines if line.public)
        return evolve(
            super().without_secrets(),
            story=evolve(self.story, lines=public_lines),
            scheme_progress=None,
            grudges=(),
            steps=tuple(step for step in self.steps if step.occasion != SCHEME),
        )

    def rules_held(self) -> Iterator[Entry]:
        if self.god != NO_GOD:
            yield self.god
        yield from (rule for rule in super().rules_held() if rule.home != table_ids.LIKENESSES)

    def has_from_owner(self, entry: Entry) -> bool:
        return self.owner is not None and entry == self.god

    @property
    def fate_day(self) -> int | None:
        """Returns the day on which he last met a fate, if he has met one."""
        days = [step.day for step in self.steps if any(isinstance(op, Become) for op in step.ops)]
        return max(days, default=None)

    @cached_property
    def _moves(self) -> list[_Move]:
        """Returns the operations that changed whom he follows, in order."""
        # The tree needs these of everyone, and they cost far less than building `state`.
        moves: list[_Move] = []
        for step in self.steps:
            for op in step.ops:
                if isinstance(op, _Move):
                    moves.append(op)
        return moves
