"""The base class for anyone with a WFRP profile."""

from collections.abc import Iterator
from functools import cached_property

from attrs import field, frozen

from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.operations import CharacterStep
from chaos_sheet.domain.wfrp.profile import Profile, check_complete
from chaos_sheet.domain.wfrp.state import CharacterState
from chaos_sheet.engine.tables import Entry


@frozen(kw_only=True)
class Character(Subject):
    """An immutable WFRP character: a starting profile and the steps that have changed it."""

    epithet: str = ""
    creature: Creature
    career: str = ""
    seed: int = 0
    """The random seed for his sigil and his names."""
    tags: tuple[str, ...] = ()
    profile: Profile = field(validator=check_complete)
    """The starting profile. The rest is in the steps."""
    steps: tuple[CharacterStep, ...] = ()

    @cached_property
    def state(self) -> CharacterState:
        """Returns the result of applying all his steps. It is shared, so do not change it."""
        return CharacterState(self.profile, self.steps)

    @property
    def full_name(self) -> str:
        return f"{self.name} {self.epithet}".strip()

    def rules_held(self) -> Iterator[Entry]:
        return (holding.rule for holding in self.state.holdings.values() if holding.rule)
