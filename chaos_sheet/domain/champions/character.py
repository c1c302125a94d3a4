"""A champion, or any creature or unit that follows one."""

from functools import cached_property

from attrs import field, frozen

from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.champions.entries import Creature, God
from chaos_sheet.domain.champions.profile import Profile, check_whole
from chaos_sheet.domain.champions.standing import Standing
from chaos_sheet.domain.champions.steps import Join, Leave, Step
from chaos_sheet.domain.champions.terms import Role


@frozen(kw_only=True)
class Character(Subject):
    epithet: str = ""
    role: Role = Role.CHAMPION
    god: God
    creature: Creature
    career: str = ""
    began_as_wizard: bool = False
    seed: int = 0
    notes: str = ""
    profile: Profile = field(validator=check_whole)
    """The starting profile. The rest is in the steps."""
    steps: tuple[Step, ...] = ()

    @cached_property
    def standing(self) -> Standing:
        return Standing(self.profile, self.steps)

    @property
    def full_name(self) -> str:
        return f"{self.name} {self.epithet}".strip()

    @property
    def owner(self) -> str | None:
        return next((op.leader for op in reversed(self._moves) if isinstance(op, Join)), None)

    @property
    def present(self) -> bool:
        return not self._moves or isinstance(self._moves[-1], Join)

    @property
    def last_seq(self) -> int:
        return max((step.seq for step in self.steps), default=0)

    @cached_property
    def _moves(self) -> list[Join | Leave]:
        # The tree needs these of everyone, and they cost far less than a fold.
        return [op for step in self.steps for op in step.ops if isinstance(op, Join | Leave)]
