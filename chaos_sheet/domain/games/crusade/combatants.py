"""A warband's models and daemons as they stand in the game under way."""

from attrs import frozen

from chaos_sheet.domain.games.crusade.band import Band, Purchase, numbered
from chaos_sheet.domain.games.crusade.conditions import Condition, Status
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.entries import Shot
from chaos_sheet.domain.games.crusade.stats import Stats
from chaos_sheet.engine.tables import Entry


@frozen(kw_only=True)
class Combatant:
    """One model or one daemon on the table. Exactly one of `model` and `daemon` is set."""

    place: int
    """Its index in `combatants`."""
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

    def rule(self, *refs: str) -> Entry | None:
        """Returns the first of its rules that is one of these rows, if any is."""
        return next((rule for rule in self.rules if rule.ref in refs), None)


def combatants(band: Band) -> list[Combatant]:
    """Returns the models in roster order, and then the daemons in the order of their coming.

    The fallen keep their places. Between games there are only the models, all unhurt.
    """
    found = [
        Combatant(
            place=place,
            title=band.titles[model.id],
            stats=band.stats(model),
            rules=tuple(band.rules_of(model)),
            hits=band.hits_on(model),
            status=band.status_of(model),
            model=model,
        )
        for place, model in enumerate(band.models)
    ]
    apparitions = band.fight.daemons if band.fight else ()
    titles = numbered([apparition.daemon.name for apparition in apparitions])
    for apparition, title in zip(apparitions, titles, strict=True):
        daemon = apparition.daemon
        found.append(
            Combatant(
                place=len(found),
                title=title,
                stats=daemon.stats,
                rules=daemon.parts,
                hits=apparition.hits,
                status=apparition.status,
                daemon=daemon,
            )
        )
    return found
