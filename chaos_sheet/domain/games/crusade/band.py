"""A warband: what it has bought, what it knows, and the game that it is in."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from attrs import evolve, field, frozen
from attrs.validators import ge

from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.effects import added
from chaos_sheet.domain.games.crusade.entries import Body, Champion, Power, Vehicle, Ware
from chaos_sheet.domain.games.crusade.stats import Stats, work_out
from chaos_sheet.domain.games.crusade.terms import Scenario, Stat, Tag
from chaos_sheet.engine.tables import Entry


@frozen
class Price:
    favor: int = 0
    tribute: int | Fraction = 0

    def __add__(self, other: "Price") -> "Price":
        return Price(self.favor + other.favor, self.tribute + other.tribute)

    def __neg__(self) -> "Price":
        return Price(-self.favor, -self.tribute)

    def __sub__(self, other: "Price") -> "Price":
        return self + -other

    def __str__(self) -> str:
        amounts = (self.favor, "Favor"), (self.tribute, "Tribute")
        return " and ".join(f"{written(n)} {name}" for n, name in amounts if n) or "nothing"

    @property
    def is_debt(self) -> bool:
        return self.favor < 0 or self.tribute < 0


def total(prices: Iterable[Price]) -> Price:
    return sum(prices, Price())


def written(amount: int | Fraction) -> str:
    size = abs(Fraction(amount))
    figure = f"{int(size) or ''}½" if size.denominator == 2 else f"{float(size):.10g}"
    return "−" * (amount < 0) + figure


def numbered(names: Sequence[str]) -> list[str]:
    return [
        name + f" {names[: n + 1].count(name)}" * (names.count(name) > 1)
        for n, name in enumerate(names)
    ]


@frozen(kw_only=True)
class Purchase:
    """A model, a piece of its kit, or something of the whole band's such as a mark."""

    id: int
    ware: Ware
    holder: int | None = None
    name: str = ""
    paid: Price = Price()
    game: int = 0
    """How many games had ended when it was bought."""
    two_handed: bool = False
    daemon: Daemon | None = None
    """A mount or a mascot."""

    @property
    def is_model(self) -> bool:
        return self.holder is None and isinstance(self.ware, Body)

    @property
    def label(self) -> str:
        if self.daemon:
            return f"{self.ware.name}: {self.daemon.name}"
        return self.ware.name + ", two-handed" * self.two_handed

    @property
    def title(self) -> str:
        return self.name or self.label


@frozen
class Lore:
    daemon: Daemon
    points: int = field(validator=ge(0))

    @property
    def is_known(self) -> bool:
        return self.points >= terms.KNOWN_AT


@frozen(kw_only=True)
class Standing:
    power: Power | None = None
    renegades: bool = False
    """It has survived a Renegades scenario."""
    cult: bool = False
    """Rise of Cult scenarios have begun."""
    named: tuple[str, ...] = ()
    """The powers named in scenarios that were completed."""
    represented: tuple[str, ...] = ()
    """Those that had a side in a Rise of Cult game."""
    games: int = 0
    """Begun."""
    forsaken: bool = False
    """More than half fell in its last game."""
    bought: int = 0
    """The id of its latest purchase."""


@frozen
class Apparition:
    """A daemon on the table."""

    daemon: Daemon
    purchase: int | None = None
    """If it is a mount or a mascot."""
    hits: int = field(default=0, validator=ge(0))


@frozen(kw_only=True)
class Fight:
    """A game in progress."""

    scenario: Scenario = Scenario.ORDINARY
    pips: int = field(default=0, validator=ge(0))
    pips_used: int = field(default=0, validator=ge(0))
    """For summoning. They still count for Favor."""
    hits: tuple[int, ...] = ()
    """A model's id for each hit that it has taken."""
    rations_used: int = 0
    daemons: tuple[Apparition, ...] = ()
    sacrifice: bool = False

    @property
    def pips_left(self) -> int:
        return self.pips - self.pips_used


@frozen(kw_only=True)
class Band:
    standing: Standing = Standing()
    purchases: tuple[Purchase, ...] = ()
    purse: Price = Price()
    lore: tuple[Lore, ...] = ()
    fight: Fight | None = None

    def __getitem__(self, id: int) -> Purchase:
        return next(each for each in self.purchases if each.id == id)

    @cached_property
    def models(self) -> list[Purchase]:
        """Champions, troops, and then vehicles."""
        order = {terms.CHAMPIONS: 0, terms.TROOPS: 1}
        models = (each for each in self.purchases if each.is_model)
        return sorted(models, key=lambda each: order.get(each.ware.home, 2))

    @cached_property
    def titles(self) -> dict[int, str]:
        """By id. Models of one name are numbered."""
        return dict(
            zip((m.id for m in self.models), numbered([m.title for m in self.models]), strict=True)
        )

    @property
    def marks(self) -> list[Purchase]:
        return [each for each in self.purchases if each.ware.home == terms.MARKS]

    @property
    def troops(self) -> int:
        return sum(model.ware.home == terms.TROOPS for model in self.models)

    @property
    def troops_required(self) -> int:
        return sum(model.ware.troops for model in self.models if isinstance(model.ware, Champion))

    @property
    def rations(self) -> int:
        return max(0, added((each.ware for each in self.purchases), Stat.RATIONS))

    @property
    def known(self) -> list[Daemon]:
        return [each.daemon for each in self.lore if each.is_known]

    @property
    def fallen(self) -> list[Purchase]:
        return [model for model in self.models if self.hits_on(model) >= self.stats(model).boxes]

    @property
    def standing_models(self) -> list[Purchase]:
        fallen = {model.id for model in self.fallen}
        return [model for model in self.models if model.id not in fallen]

    def kit(self, holder: Purchase | None) -> list[Purchase]:
        """With None, what belongs to the whole band."""
        id = holder.id if holder else None
        return [each for each in self.purchases if each.holder == id and not each.is_model]

    def hits_on(self, model: Purchase) -> int:
        return self.fight.hits.count(model.id) if self.fight else 0

    def rules_of(self, model: Purchase) -> list[Entry]:
        """Its kit, with a two-handed weapon twice; its mount's parts; and the marks."""
        mount = self.mount(model)
        used = (each for each in self.kit(model) if mount or Tag.MOUNT not in each.ware.tags)
        kit = [each.ware for each in used for _ in range(1 + each.two_handed)]
        marks = (mark.ware for mark in self.marks if not isinstance(model.ware, Vehicle))
        return [*kit, *(mount.parts if mount else ()), *marks]

    def mount(self, model: Purchase) -> Daemon | None:
        """In a game, only while it lives."""
        for each in (each for each in self.kit(model) if Tag.MOUNT in each.ware.tags):
            if not self.fight or any(there.purchase == each.id for there in self.fight.daemons):
                return each.daemon
        return None

    def stats(self, model: Purchase) -> Stats:
        assert isinstance(model.ware, Body)
        mount = self.mount(model)
        stats = work_out(model.ware, self.rules_of(model))
        if mount:
            move = mount.stats.move
            stats = evolve(stats, move=move, sums=((f"{mount.name}: {move}",), *stats.sums[1:]))
        if any(each.two_handed for each in self.kit(model)) and "Scythe" not in stats.keywords:
            stats = evolve(stats, keywords=(*stats.keywords, "Scythe"))
        return stats

    def favor_of(self, model: Purchase) -> int:
        """Without what is really his bike's."""
        own = (
            e
            for e in self.kit(model)
            if isinstance(model.ware, Vehicle) or e.ware.home != terms.VEHICLE_REWARDS
        )
        return sum(each.paid.favor for each in (model, *own))

    def points_on(self, daemon: Daemon) -> int:
        return next((each.points for each in self.lore if each.daemon.id == daemon.id), 0)

    def with_standing(self, **changes: Any) -> "Band":
        return evolve(self, standing=evolve(self.standing, **changes))

    def with_purchase(self, purchase: Purchase) -> "Band":
        """In place of any with its id, and without paying."""
        held = {each.id: each for each in (*self.purchases, purchase)}
        band = self.with_standing(bought=max(self.standing.bought, purchase.id))
        return evolve(band, purchases=tuple(held.values()))

    def without(self, purchase: Purchase) -> "Band":
        """A model takes its kit with it. Nothing is refunded."""
        kept = (each for each in self.purchases if purchase.id not in (each.id, each.holder))
        return evolve(self, purchases=tuple(kept))
