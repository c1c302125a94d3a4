"""A warband's models and daemons as they stand in the game under way."""

from collections.abc import Iterator

from attrs import frozen

from chaos_sheet.domain.games.crusade.band import Band, Purchase, numbered
from chaos_sheet.domain.games.crusade.conditions import Condition, Status
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.entries import Shot
from chaos_sheet.domain.games.crusade.enums import Tag
from chaos_sheet.domain.games.crusade.pools import Pool, parse_pool
from chaos_sheet.domain.games.crusade.rule_tags import REMINDER_TAGS, has_tag
from chaos_sheet.domain.games.crusade.stats import Stats
from chaos_sheet.engine.tables import Entry


@frozen(kw_only=True)
class Combatant:
    """One model or one daemon on the table. Exactly one of `model` and `daemon` is set."""

    id: int
    """A model's own id. The daemons are -1, -2 and so on, in the order of their coming."""
    title: str
    """Its name, numbered if it has a twin. Screen and paper both use this."""
    stats: Stats
    rules: tuple[Entry, ...]
    hits: int
    """The hits that it has taken, of `stats.boxes`."""
    status: Status
    model: Purchase | None = None
    daemon: Daemon | None = None

    @property
    def has_fallen(self) -> bool:
        return self.hits >= self.stats.boxes

    @property
    def can_act(self) -> bool:
        return not self.has_fallen and Condition.KNOCKED_OUT not in self.status

    @property
    def guns(self) -> dict[str, Shot]:
        """Its ranged attacks by name. Two of a kind are numbered."""
        names = numbered([shot.name for shot in self.stats.shots])
        return dict(zip(names, self.stats.shots, strict=True))

    @property
    def pools(self) -> Iterator[tuple[str, Pool]]:
        """A label and a pool for its melee, for each gun that is not jammed, and for its armour."""
        yield f"{self.title}: melee", self.stats.melee
        for name, shot in self.guns.items():
            if name not in self.status.jammed:
                yield f"{self.title}: {name}", parse_pool(shot.dice)
        yield f"{self.title}: armour", self.stats.guard + Pool(plus=self.stats.armour)

    @property
    def has_jammed_gun(self) -> bool:
        return any(gun in self.status.jammed for gun in self.guns)

    @property
    def state(self) -> str:
        """Its conditions in a few words, or "" if it has none."""
        if self.has_fallen:
            return "Fallen"
        labels = []
        for condition in self.status.conditions:
            is_ignored = condition is Condition.WOUNDED and self.rule(Tag.IGNORES_WOUNDS)
            labels.append(f"{condition.label} (ignored)" if is_ignored else condition.label)
        if self.has_jammed_gun:
            labels.append("Jammed")
        return ", ".join(labels).capitalize()

    @property
    def reminders(self) -> list[Entry]:
        """Those of its rules that give, move, prevent or follow from a condition."""
        distinct = {rule.ref: rule for rule in self.rules}.values()
        return [rule for rule in distinct if any(has_tag(rule, tag) for tag in REMINDER_TAGS)]

    def rule(self, tag: Tag) -> Entry | None:
        """Returns the first of its rules that has this tag, if any has."""
        return next((rule for rule in self.rules if has_tag(rule, tag)), None)


def combatants(band: Band) -> list[Combatant]:
    """Returns the models in roster order, and then the daemons in the order of their coming.

    The fallen keep their places. Between games there are only the models, all unhurt.
    """
    found = [
        Combatant(
            id=model.id,
            title=band.titles[model.id],
            stats=band.stats(model),
            rules=tuple(band.rules_of(model)),
            hits=band.hits_on(model),
            status=band.status_of(model),
            model=model,
        )
        for model in band.models
    ]
    apparitions = band.fight.daemons if band.fight else ()
    titles = numbered([apparition.daemon.name for apparition in apparitions])
    for index, apparition in enumerate(apparitions):
        daemon = apparition.daemon
        found.append(
            Combatant(
                id=-index - 1,
                title=titles[index],
                stats=daemon.stats,
                rules=daemon.parts,
                hits=apparition.hits,
                status=apparition.status,
                daemon=daemon,
            )
        )
    return found
