"""The GM's own hand. Each edit is a step, so it never overwrites a reward."""

from math import floor

from attrs import frozen

from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.rules.creation import receive_by_name
from chaos_sheet.domain.champions.rules.mutations import lose
from chaos_sheet.domain.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.champions.rules.scribe import Scribe
from chaos_sheet.domain.champions.steps import Change, CountGift, How, Reword
from chaos_sheet.domain.champions.terms import Kind
from chaos_sheet.domain.draft import Draft
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError

BY_HAND = "By hand"


@frozen
class Edit:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        scribe = Scribe.of(draft, RULEBOOK, self.id)
        scribe.begin(BY_HAND)
        yield from self.write(scribe) or ()
        yield from scribe.close()
        return self.id

    def write(self, scribe: Scribe) -> Procedure[None] | None:
        raise NotImplementedError


@frozen
class Adjust(Edit):
    """Bring a characteristic to a value by adding the difference."""

    stat: Stat
    value: int

    def write(self, scribe: Scribe) -> None:
        standing = scribe.standing
        if lock := standing.locks.get(self.stat):
            raise RuleError(f"{lock.because} fixes {self.stat}. Remove it to change {self.stat}.")
        bonuses = sum(bonus.amount for _, bonus in standing.bonuses(self.stat))
        difference = self.value - floor(standing.innate[self.stat] + bonuses)
        scribe.do(Change(self.stat, How.ADD, difference, BY_HAND, fatal=True))


@frozen
class Give(Edit):
    kind: Kind
    name: str
    text: str = ""

    def write(self, scribe: Scribe) -> Procedure[None]:
        if self.kind is Kind.GIFT:
            scribe.do(CountGift())
        return receive_by_name(scribe, self.kind, self.name, self.text)


@frozen
class TakeAway(Edit):
    """Things held go; what they did to the profile and the tally of gifts stays."""

    holdings: tuple[int, ...]

    def write(self, scribe: Scribe) -> None:
        for holding in self.holdings:
            lose(scribe, holding)


@frozen
class Rewrite(Edit):
    holdings: tuple[int, ...]
    name: str
    text: str

    def write(self, scribe: Scribe) -> None:
        for holding in self.holdings:
            scribe.do(Reword(holding, self.name, self.text))
