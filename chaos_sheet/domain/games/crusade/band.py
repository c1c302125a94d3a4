"""A warband: what it has bought, what it knows, and the game that it is in."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any

from attrs import evolve, field, frozen
from attrs.validators import ge

from chaos_sheet.domain.games.crusade import constants, table_ids
from chaos_sheet.domain.games.crusade.conditions import Condition, Status
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.effects import added
from chaos_sheet.domain.games.crusade.entries import Body, Champion, Power, Vehicle, Ware
from chaos_sheet.domain.games.crusade.enums import Scenario, Stat, Tag
from chaos_sheet.domain.games.crusade.stats import Stats, work_out
from chaos_sheet.engine.tables import Entry


@frozen
class Price:
    """An amount of Favor and Tribute: a price, a payment or a balance."""

    favor: int = 0
    tribute: int | Fraction = 0

    def __add__(self, other: "Price") -> "Price":
        return Price(self.favor + other.favor, self.tribute + other.tribute)

    def __neg__(self) -> "Price":
        return Price(-self.favor, -self.tribute)

    def __sub__(self, other: "Price") -> "Price":
        return self + -other

    def __str__(self) -> str:
        amounts = []
        if self.favor:
            amounts.append(f"{format_amount(self.favor)} Favor")
        if self.tribute:
            amounts.append(f"{format_amount(self.tribute)} Tribute")
        return " and ".join(amounts) or "nothing"

    @property
    def is_debt(self) -> bool:
        return self.favor < 0 or self.tribute < 0


def total(prices: Iterable[Price]) -> Price:
    return sum(prices, Price())


def format_amount(amount: int | Fraction) -> str:
    """Returns an amount as it is displayed, such as "3", "½" or "−2½"."""
    size = abs(Fraction(amount))
    sign = "−" if amount < 0 else ""
    if size.denominator == 2:
        whole_part = int(size) or ""
        return f"{sign}{whole_part}½"
    return f"{sign}{float(size):.10g}"


def numbered(names: Sequence[str]) -> list[str]:
    """Returns the names with the repeated ones numbered, as "Cultist 1" and "Cultist 2"."""
    labels: list[str] = []
    for name in names:
        label = name
        if names.count(name) > 1:
            candidates = (f"{name} {number}" for number in count(1))
            label = next(free for free in candidates if free not in labels and free not in names)
        labels.append(label)
    return labels


@frozen(kw_only=True)
class Purchase:
    """A model, a piece of its kit, or something of the whole band's such as a mark."""

    id: int
    ware: Ware
    holder: int | None = None
    """The id of the model that has it. None for a model, or for what the whole band owns."""
    name: str = ""
    paid: Price = Price()
    game: int = 0
    """How many games had ended when it was bought."""
    two_handed: bool = False
    daemon: Daemon | None = None
    """The daemon that was bought, if this is a mount or a mascot."""

    @property
    def is_model(self) -> bool:
        return self.holder is None and isinstance(self.ware, Body)

    @property
    def label(self) -> str:
        if self.daemon:
            return f"{self.ware.name}: {self.daemon.name}"
        if self.two_handed:
            return f"{self.ware.name}, two-handed"
        return self.ware.name

    @property
    def title(self) -> str:
        """The name that it was given, or else its label."""
        return self.name or self.label


@frozen
class Lore:
    """A warband's forbidden knowledge of one daemon: the points of it beaten in ambushes."""

    daemon: Daemon
    points: int = field(validator=ge(0))

    @property
    def is_known(self) -> bool:
        return self.points >= constants.POINTS_TO_KNOW_DAEMON


@frozen(kw_only=True)
class Standing:
    """A warband's allegiance, milestones and counters."""

    power: Power | None = None
    renegades: bool = False
    """Whether it has survived a Renegades scenario."""
    cult: bool = False
    """Whether Rise of Cult scenarios have begun."""
    named: tuple[str, ...] = ()
    """The powers named in scenarios that were completed."""
    represented: tuple[str, ...] = ()
    """The powers that had a side in a Rise of Cult game."""
    games: int = 0
    """How many games it has begun."""
    forsaken: bool = False
    """Whether more than half of its models fell in its last game."""
    bought: int = 0
    """The id of its latest purchase."""


@frozen
class Apparition:
    """A daemon that has come to the table in this game."""

    daemon: Daemon
    purchase: int | None = None
    """The id of its purchase, if it is a mount or a mascot."""
    hits: int = field(default=0, validator=ge(0))
    status: Status = field(factory=Status)

    @property
    def has_fallen(self) -> bool:
        return self.hits >= self.daemon.stats.boxes


@frozen
class ModelStatus:
    model: int
    status: Status


@frozen(kw_only=True)
class Fight:
    """A game in progress."""

    scenario: Scenario = Scenario.ORDINARY
    opponent: str = ""
    pips: int = field(default=0, validator=ge(0))
    pips_used: int = field(default=0, validator=ge(0))
    """The pips spent on summoning. They still count for Favor."""
    hits: tuple[int, ...] = ()
    """A model's id for each hit that it has taken."""
    statuses: tuple[ModelStatus, ...] = ()
    rations_used: int = 0
    daemons: tuple[Apparition, ...] = ()
    sacrifice: bool = False
    """Whether the band took a new power in this game, which doubles pips from other warbands."""

    @property
    def pips_left(self) -> int:
        return self.pips - self.pips_used

    @property
    def standing_daemons(self) -> list[Apparition]:
        return [apparition for apparition in self.daemons if not apparition.has_fallen]


@frozen(kw_only=True)
class Band:
    """The state of a warband at one moment. Indexing it by id gives a purchase."""

    standing: Standing = Standing()
    purchases: tuple[Purchase, ...] = ()
    purse: Price = Price()
    lore: tuple[Lore, ...] = ()
    fight: Fight | None = None

    def __getitem__(self, id: int) -> Purchase:
        return next(purchase for purchase in self.purchases if purchase.id == id)

    @cached_property
    def models(self) -> list[Purchase]:
        """Its models in roster order: champions, troops, and then vehicles."""
        order = {table_ids.CHAMPIONS: 0, table_ids.TROOPS: 1}
        models = [purchase for purchase in self.purchases if purchase.is_model]
        return sorted(models, key=lambda model: order.get(model.ware.home, 2))

    @cached_property
    def titles(self) -> dict[int, str]:
        """The title of each model, by id. Models that share a name are numbered."""
        ids = [model.id for model in self.models]
        titles = numbered([model.title for model in self.models])
        return dict(zip(ids, titles, strict=True))

    @property
    def marks(self) -> list[Purchase]:
        return [purchase for purchase in self.purchases if purchase.ware.home == table_ids.MARKS]

    @property
    def troops(self) -> int:
        return sum(model.ware.home == table_ids.TROOPS for model in self.models)

    @property
    def troops_required(self) -> int:
        return sum(model.ware.troops for model in self.models if isinstance(model.ware, Champion))

    @property
    def rations(self) -> int:
        """The grenade rations that it has for each game."""
        wares = [purchase.ware for purchase in self.purchases]
        return max(0, added(wares, Stat.RATIONS))

    @property
    def known(self) -> list[Daemon]:
        """The daemons that it knows well enough to summon."""
        return [lore.daemon for lore in self.lore if lore.is_known]

    @property
    def fallen(self) -> list[Purchase]:
        return [model for model in self.models if self.hits_on(model) >= self.stats(model).boxes]

    @property
    def standing_models(self) -> list[Purchase]:
        fallen = {model.id for model in self.fallen}
        return [model for model in self.models if model.id not in fallen]

    @property
    def able_models(self) -> list[Purchase]:
        """The models that have neither fallen nor been knocked out."""
        standing = self.standing_models
        return [model for model in standing if Condition.KNOCKED_OUT not in self.status_of(model)]

    def kit(self, holder: Purchase | None) -> list[Purchase]:
        """Returns what a model holds or, given None, what belongs to the whole band."""
        return list(self._kit_by_holder.get(holder.id if holder else None, ()))

    @cached_property
    def _kit_by_holder(self) -> dict[int | None, list[Purchase]]:
        kits: dict[int | None, list[Purchase]] = {}
        for purchase in self.purchases:
            if not purchase.is_model:
                kits.setdefault(purchase.holder, []).append(purchase)
        return kits

    def hits_on(self, model: Purchase) -> int:
        return self.fight.hits.count(model.id) if self.fight else 0

    def status_of(self, model: Purchase) -> Status:
        statuses = self.fight.statuses if self.fight else ()
        return next((marked.status for marked in statuses if marked.model == model.id), Status())

    def rules_of(self, model: Purchase) -> list[Entry]:
        """Returns the entries that apply to a model: its kit, its mount's parts and the marks.

        A two-handed weapon is listed twice, because it counts twice.
        """
        mount = self.mount(model)
        rules: list[Entry] = []
        for item in self.kit(model):
            if Tag.MOUNT in item.ware.tags and not mount:
                continue
            rules.append(item.ware)
            if item.two_handed:
                rules.append(item.ware)
        if mount:
            rules.extend(mount.parts)
        if not isinstance(model.ware, Vehicle):
            rules.extend(mark.ware for mark in self.marks)
        return rules

    def mount(self, model: Purchase) -> Daemon | None:
        """Returns the daemon that a model rides. During a game, a dead mount does not count."""
        for item in self.kit(model):
            if Tag.MOUNT not in item.ware.tags:
                continue
            if not self.fight:
                return item.daemon
            if any(apparition.purchase == item.id for apparition in self.fight.standing_daemons):
                return item.daemon
        return None

    def stats(self, model: Purchase) -> Stats:
        """Returns a model's stat line, with its kit, its mount and the marks counted in."""
        assert isinstance(model.ware, Body)
        mount = self.mount(model)
        stats = work_out(model.ware, self.rules_of(model))
        if mount:
            move = mount.stats.move
            move_breakdown = (f"{mount.name}: {move}",)
            stats = evolve(stats, move=move, breakdowns=(move_breakdown, *stats.breakdowns[1:]))
        has_two_handed_weapon = any(item.two_handed for item in self.kit(model))
        if has_two_handed_weapon and "Scythe" not in stats.keywords:
            stats = evolve(stats, keywords=(*stats.keywords, "Scythe"))
        return stats

    def favor_of(self, model: Purchase) -> int:
        """Returns the Favor paid for a model and its kit, apart from the rewards of its bike."""
        kit = self.kit(model)
        if not isinstance(model.ware, Vehicle):
            kit = [item for item in kit if item.ware.home != table_ids.VEHICLE_REWARDS]
        return model.paid.favor + sum(item.paid.favor for item in kit)

    def points_on(self, daemon: Daemon) -> int:
        """Returns the points of forbidden knowledge that it has of a daemon."""
        return next((lore.points for lore in self.lore if lore.daemon.id == daemon.id), 0)

    def with_standing(self, **changes: Any) -> "Band":
        return evolve(self, standing=evolve(self.standing, **changes))

    def with_purchase(self, purchase: Purchase) -> "Band":
        """Returns the band with a purchase added, replacing any with its id. Nothing is paid."""
        by_id = {held.id: held for held in self.purchases}
        by_id[purchase.id] = purchase
        band = self.with_standing(bought=max(self.standing.bought, purchase.id))
        return evolve(band, purchases=tuple(by_id.values()))

    def without(self, purchase: Purchase) -> "Band":
        """Returns the band without a purchase or any kit that it holds. Nothing is refunded."""
        kept = (held for held in self.purchases if purchase.id not in (held.id, held.holder))
        return evolve(self, purchases=tuple(kept))
