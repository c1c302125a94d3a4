"""The base class for anyone with a WFRP profile."""

from collections.abc import Iterator
from functools import cached_property

from attrs import field, frozen

from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.wfrp.careers import FormerCareer, told
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Experience, Sex
from chaos_sheet.domain.wfrp.operations import CharacterStep
from chaos_sheet.domain.wfrp.profile import Profile, check_complete
from chaos_sheet.domain.wfrp.pronouns import HE, SHE, Pronouns
from chaos_sheet.domain.wfrp.state import CharacterState
from chaos_sheet.engine.tables import Entry


def _check_complete_if_any(owner: object, attribute: object, profile: Profile | None) -> None:
    if profile is not None:
        check_complete(owner, attribute, profile)


@frozen(kw_only=True)
class Character(Subject):
    """An immutable WFRP character: a starting profile and the steps that have changed it."""

    epithet: str = ""
    creature: Creature
    sex: Sex = Sex.MALE
    career: str = ""
    """The career that the GM asked for, or else his last. It may be any words."""
    careers: tuple[FormerCareer, ...] = ()
    past: str | None = None
    """The GM's own words for a life of several careers."""
    experience: Experience = Experience.GREEN
    seed: int = 0
    """The random seed for his sigil and his names."""
    tags: tuple[str, ...] = ()
    profile: Profile = field(validator=check_complete)
    """The starting profile. The rest is in the steps."""
    before_advances: Profile | None = field(default=None, validator=_check_complete_if_any)
    """His profile as it was rolled, if his careers have advanced it."""
    steps: tuple[CharacterStep, ...] = ()

    @cached_property
    def state(self) -> CharacterState:
        """Returns the result of applying all his steps. It is shared, so do not change it."""
        return CharacterState(self.profile, self.steps)

    @property
    def full_name(self) -> str:
        return f"{self.name} {self.epithet}".strip()

    @property
    def pronouns(self) -> Pronouns:
        return SHE if self.sex is Sex.FEMALE else HE

    @property
    def former_life(self) -> str:
        """Returns what he was, in words that follow "once a"."""
        if self.past is not None:
            return self.past
        is_as_rolled = any(career.name == self.career for career in self.careers)
        return told(self.careers, self.sex) if is_as_rolled else self.career

    def rules_held(self) -> Iterator[Entry]:
        return (holding.rule for holding in self.state.holdings.values() if holding.rule)
