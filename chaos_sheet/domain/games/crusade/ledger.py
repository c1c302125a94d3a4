"""A warband's steps. Its purse is nothing but the sum of their ledger lines."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Self

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade.band import (
    Band,
    Fight,
    Lore,
    Price,
    Purchase,
    Standing,
    total,
)
from chaos_sheet.domain.history.snapshots import SnapshotStep, SnapshotSubject, SnapshotWriter
from chaos_sheet.engine.tables import Entry, RuleError


@frozen
class LedgerLine:
    what: str
    amount: Price
    """Less than nothing for what is spent."""


@frozen(kw_only=True)
class CrusadeStep(SnapshotStep):
    ledger: tuple[LedgerLine, ...] = ()
    standing: Standing | None = None
    purchases: tuple[Purchase, ...] = ()
    """Those that are new or changed."""
    gone: tuple[int, ...] = ()
    lore: tuple[Lore, ...] = ()
    fight: Fight | None = None
    ends_fight: bool = False


@frozen(kw_only=True)
class Crusade(SnapshotSubject):
    game = "crusade"
    step_kind = CrusadeStep
    aid: tuple[Entry, ...] = ()
    """The dice, grenades and codes that its sheet explains."""
    steps: tuple[CrusadeStep, ...] = ()

    def __attrs_post_init__(self) -> None:
        models = {each.id for step in self.steps for each in step.purchases if each.is_model}
        for each in (each for step in self.steps for each in step.purchases):
            if each.holder not in (None, *models):
                raise ValueError(f"no model has the id {each.holder}, which holds {each.label}")

    @cached_property
    def band(self) -> Band:
        standing = Standing()
        held = dict[int, Purchase]()
        lore = dict[str, Lore]()
        fight = None
        for step in self.steps:
            fight = None if step.ends_fight else step.fight or fight
            standing = step.standing or standing
            held |= {each.id: each for each in step.purchases}
            lore |= {each.daemon.id: each for each in step.lore}
            for id in step.gone:
                held.pop(id, None)
        return Band(
            standing=standing,
            purchases=tuple(held.values()),
            purse=total(line.amount for step in self.steps for line in step.ledger),
            lore=tuple(lore.values()),
            fight=fight,
        )

    @property
    def held(self) -> tuple[Band, tuple[Entry, ...]]:
        return self.band, self.aid

    def ledger(self) -> Iterator[tuple[int, LedgerLine, Price]]:
        """Each line, between its day and the balance that it left."""
        balance = Price()
        for step in self.steps:
            for line in step.ledger:
                balance += line.amount
                yield step.day, line, balance


class CrusadeWriter(SnapshotWriter[Crusade]):
    """Keeps the books. The purse changes only through `enter`."""

    def __init__(self, draft: Draft, subject: Crusade) -> None:
        super().__init__(draft, subject)
        self.band = subject.band
        self._lines = list[LedgerLine]()

    @classmethod
    def opening(cls, draft: Draft, id: str, occasion: str) -> Self:
        books = cls.of(draft, id)
        books.begin(occasion)
        return books

    @property
    def fight(self) -> Fight:
        if self.band.fight is None:
            raise RuleError(f"{self.subject.name} is not in a game.")
        return self.band.fight

    def begin(self, occasion: str, cause: int | None = None) -> int:
        seq = super().begin(occasion, cause)
        self._lines = []
        return seq

    def enter(self, what: str, amount: Price) -> None:
        if (self.band.purse + amount).is_debt:
            raise RuleError(f"{what} costs {-amount}, and the warband has {self.band.purse}.")
        self._lines.append(LedgerLine(what, amount))
        self.band = evolve(self.band, purse=self.band.purse + amount)

    def buy(self, purchase: Purchase) -> None:
        self.enter(self.describe(purchase), -purchase.paid)
        self.band = self.band.with_purchase(purchase)

    def describe(self, purchase: Purchase) -> str:
        holder = self.band[purchase.holder] if purchase.holder else None
        return f"{purchase.label} for {holder.title}" if holder else purchase.title

    def set(self, **changes: Any) -> None:
        self.band = self.band.with_standing(**changes)

    def track(self, **changes: Any) -> None:
        self.band = evolve(self.band, fight=evolve(self.fight, **changes))

    def changes(self) -> dict[str, Any]:
        before = self.subject.band
        now = self.band
        was = {each.id: each for each in before.purchases}
        return {
            "ledger": tuple(self._lines),
            "standing": now.standing if now.standing != before.standing else None,
            "purchases": tuple(each for each in now.purchases if was.get(each.id) != each),
            "gone": tuple(sorted(was.keys() - {each.id for each in now.purchases})),
            "lore": tuple(each for each in now.lore if each not in before.lore),
            "fight": now.fight if now.fight != before.fight else None,
            "ends_fight": bool(before.fight and not now.fight),
        }
