"""A warband's history of steps, and their writer. Its purse is the sum of its ledger lines."""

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
from chaos_sheet.domain.games.crusade.results import GameRecord
from chaos_sheet.domain.history.snapshots import SnapshotStep, SnapshotSubject, SnapshotWriter
from chaos_sheet.engine.tables import Entry, RuleError


@frozen
class LedgerLine:
    """One payment into or out of the purse."""

    what: str
    amount: Price
    """Negative for what is spent."""


@frozen(kw_only=True)
class CrusadeStep(SnapshotStep):
    """One step in a warband's history. It holds only what changed."""

    ledger: tuple[LedgerLine, ...] = ()
    standing: Standing | None = None
    purchases: tuple[Purchase, ...] = ()
    """The purchases that are new or changed."""
    gone: tuple[int, ...] = ()
    """The ids of the purchases that were given up."""
    lore: tuple[Lore, ...] = ()
    fight: Fight | None = None
    ends_fight: bool = False
    record: GameRecord | None = None


@frozen(kw_only=True)
class Crusade(SnapshotSubject):
    """A Black Crusade warband as it is saved in a campaign."""

    game = "crusade"
    step_kind = CrusadeStep
    aid: tuple[Entry, ...] = ()
    """The dice, grenades and codes that its sheet explains."""
    tracked: Fight | None = None
    """The game under way, if the tracker has changed it since the last step."""
    steps: tuple[CrusadeStep, ...] = ()

    def __attrs_post_init__(self) -> None:
        purchases = [purchase for step in self.steps for purchase in step.purchases]
        model_ids = {purchase.id for purchase in purchases if purchase.is_model}
        for purchase in purchases:
            if purchase.holder is not None and purchase.holder not in model_ids:
                raise ValueError(
                    f"no model has the id {purchase.holder}, which holds {purchase.label}"
                )

    @cached_property
    def band(self) -> Band:
        """The warband's present state, found by applying its steps in order."""
        standing = Standing()
        purchases = dict[int, Purchase]()
        lore = dict[str, Lore]()
        fight = None
        for step in self.steps:
            if step.ends_fight:
                fight = None
            elif step.fight:
                fight = step.fight
            if step.standing:
                standing = step.standing
            for purchase in step.purchases:
                purchases[purchase.id] = purchase
            for knowledge in step.lore:
                lore[knowledge.daemon.id] = knowledge
            for id in step.gone:
                purchases.pop(id, None)
        return Band(
            standing=standing,
            purchases=tuple(purchases.values()),
            purse=total(line.amount for step in self.steps for line in step.ledger),
            lore=tuple(lore.values()),
            fight=self.tracked or fight,
        )

    @property
    def held(self) -> tuple[Band, tuple[Entry, ...]]:
        return self.band, self.aid

    @property
    def records(self) -> list[GameRecord]:
        """The opponent and result of each game for which either was given, earliest first."""
        return [step.record for step in self.steps if step.record]

    def until(self, seq: int) -> Self | None:
        past = super().until(seq)
        if past is None or past is self:
            return past
        return evolve(past, tracked=None)

    def ledger(self) -> Iterator[tuple[int, LedgerLine, Price]]:
        """Yields (day, line, balance after the line) for each ledger line."""
        balance = Price()
        for step in self.steps:
            for line in step.ledger:
                balance += line.amount
                yield step.day, line, balance


class CrusadeWriter(SnapshotWriter[Crusade]):
    """A writer of a warband's steps.

    A command changes `band`, and the step records the difference. The purse must change only
    through `add_ledger_line`, because it is rebuilt from the ledger lines.
    """

    def __init__(self, draft: Draft, subject: Crusade) -> None:
        super().__init__(draft, subject)
        self.band = subject.band
        self.record: GameRecord | None = None
        self._lines = list[LedgerLine]()

    @classmethod
    def opening(cls, draft: Draft, id: str, occasion: str) -> Self:
        """Returns a writer for a warband, with a new step begun."""
        writer = cls.of(draft, id)
        writer.begin(occasion)
        return writer

    @property
    def fight(self) -> Fight:
        if self.band.fight is None:
            raise RuleError(f"{self.subject.name} is not in a game.")
        return self.band.fight

    def begin(self, occasion: str, cause: int | None = None) -> int:
        seq = super().begin(occasion, cause)
        self.record = None
        self._lines = []
        return seq

    def add_ledger_line(self, what: str, amount: Price) -> None:
        """Adds a ledger line. Raises RuleError if it would put the purse in debt."""
        if (self.band.purse + amount).is_debt:
            raise RuleError(f"{what} costs {-amount}, and the warband has {self.band.purse}.")
        self._lines.append(LedgerLine(what, amount))
        self.band = evolve(self.band, purse=self.band.purse + amount)

    def buy(self, purchase: Purchase) -> None:
        self.add_ledger_line(self.describe(purchase), -purchase.paid)
        self.band = self.band.with_purchase(purchase)

    def describe(self, purchase: Purchase) -> str:
        """Returns a purchase's name for the ledger, with its holder if it has one."""
        holder = self.band[purchase.holder] if purchase.holder else None
        return f"{purchase.label} for {holder.title}" if holder else purchase.title

    def update_standing(self, **changes: Any) -> None:
        """Changes fields of the warband's standing."""
        self.band = self.band.with_standing(**changes)

    def update_fight(self, **changes: Any) -> None:
        """Changes fields of the game in progress."""
        self.band = evolve(self.band, fight=evolve(self.fight, **changes))

    def snapshot(self) -> Crusade:
        crusade = super().snapshot()
        if crusade is self.subject:
            return crusade
        # The open step now holds whatever was tracked.
        return evolve(crusade, tracked=None)

    def changes(self) -> dict[str, Any]:
        before = self.subject.band
        now = self.band
        old_by_id = {purchase.id: purchase for purchase in before.purchases}
        current_ids = {purchase.id for purchase in now.purchases}
        changed = [purchase for purchase in now.purchases if old_by_id.get(purchase.id) != purchase]
        return {
            "ledger": tuple(self._lines),
            "standing": now.standing if now.standing != before.standing else None,
            "purchases": tuple(changed),
            "gone": tuple(sorted(old_by_id.keys() - current_ids)),
            "lore": tuple(lore for lore in now.lore if lore not in before.lore),
            "fight": now.fight if self.subject.tracked or now.fight != before.fight else None,
            "record": self.record,
            "ends_fight": bool(before.fight and not now.fight),
        }
