"""Models and daemons as stat lines and facts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.band import Band, Purchase
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.effects import Attack, Keyword, effects_of
from chaos_sheet.domain.games.crusade.entries import Body, Champion, Gun, MeleeWeapon, Shot, Vehicle
from chaos_sheet.domain.games.crusade.limits import hands
from chaos_sheet.domain.games.crusade.pools import Pool, parse_pool
from chaos_sheet.domain.games.crusade.stats import LABELS, Stats, work_out
from chaos_sheet.domain.games.crusade.terms import Tag
from chaos_sheet.domain.sheets.blocks import Figure, Member, Rule, facts_of
from chaos_sheet.domain.words import tally, times
from chaos_sheet.engine.tables import Entry

_MOST_TRACKS = 40
_PACES = {"b": "b is Bloodlust", "f": "f is Fly", "t": "t is Trot"}
_LISTS = {terms.REWARDS: "Rewards", terms.VEHICLE_REWARDS: "Rewards", terms.ADVANCES: "Advances"}


@frozen
class Fighter:
    """What a roster's line and a card both tell, of a daemon or of models that are alike."""

    name: str
    kind: str
    stats: Stats
    facts: tuple[Rule, ...]
    lists: dict[str, list[Rule]]
    count: int = 1

    @property
    def figures(self) -> tuple[Figure, ...]:
        sums = zip(self.stats.figures, self.stats.sums, strict=True)
        return tuple(Figure(value, "\n".join(why), changed=len(why) > 1) for value, why in sums)

    @property
    def guns(self) -> tuple[Rule, ...]:
        shots = Counter(self.stats.shots).items()
        return tuple(Rule(times(shot.name, n), shot_line(shot)) for shot, n in shots)

    @property
    def boxes(self) -> tuple[int, ...]:
        return (self.stats.boxes,) * min(self.count, _MOST_TRACKS)

    @property
    def member(self) -> Member:
        named = facts_of(*((title, _names(rules)) for title, rules in self.lists.items()))
        first = (*[Rule(self.kind)] * bool(self.kind), *self.facts)
        lines = first, *((gun,) for gun in self.guns), named
        return Member("", self.name, self.figures, tuple(filter(None, lines)), "", self.boxes)


def fighters(band: Band) -> list[Fighter]:
    found: list[Fighter] = []
    for each in (fighter(band, model) for model in band.models):
        twin = next((n for n, f in enumerate(found) if evolve(f, count=1) == each), len(found))
        found[twin : twin + 1] = [
            evolve(each, count=1 + sum(f.count for f in found[twin : twin + 1]))
        ]
    return [evolve(each, name=times(each.name, each.count)) for each in found]


def fighter(band: Band, model: Purchase) -> Fighter:
    body = model.ware
    stats = band.stats(model)
    kit = band.kit(model)
    assert isinstance(body, Body)
    lists: dict[str, list[Rule]] = {}
    for each in (each for each in kit if not isinstance(each.ware, Gun)):
        lists.setdefault(_LISTS.get(each.ware.home, "Kit"), []).append(
            Rule(each.label, each.ware.text)
        )
    if mount := band.mount(model):
        lists["From his mount"] = _rules(mount.parts)
    arms = [each.ware for each in kit if isinstance(each.ware, MeleeWeapon)]
    grazes = dict.fromkeys(filter(None, (body.graze, *(each.graze for each in arms))))
    facts = facts_of(
        ("Melee graze", " or ".join(grazes)),
        ("With a pistol", _with_pistols(band, model, stats)),
        *_of_any(stats),
        ("Carries", body.carries if isinstance(body, Vehicle) else ""),
        ("Favor paid", str(band.favor_of(model) or "")),
    )
    return Fighter(model.title, body.name * bool(model.name), stats, facts, lists)


def daemon_fighter(daemon: Daemon) -> Fighter:
    lists = {"Advances": _rules(daemon.advances), "Flaws": _rules(daemon.flaws)}
    facts = facts_of(("Cost", daemon.written_cost), ("Melee graze", "W"), *_of_any(daemon.stats))
    paces = (_PACES[letter] for letter in daemon.stats.move if letter in _PACES)
    facts += facts_of(("In its move", ", ".join(paces)))
    remarks = (daemon.design.text, daemon.base.text, unpriced(daemon))
    facts += facts_of(("Note", " ".join(filter(None, remarks)).removesuffix(".")))
    stats = daemon.stats
    if daemon.design.printed:
        pairs = zip(LABELS, stats.sums, strict=True)
        odd = {each.partition(" ")[0]: each for each in daemon.mismatches}
        stats = evolve(
            stats, sums=tuple((odd[name],) if name in odd else why for name, why in pairs)
        )
    return Fighter(daemon.name, f"{daemon.base.name} daemon", stats, facts, lists)


def summary(offer: Purchase) -> str:
    """For a price list."""
    ware = offer.ware
    said = list[str]()
    if offer.daemon:
        said += offer.daemon.stats.line, ", ".join(each.name for each in _rules(offer.daemon.parts))
    elif isinstance(ware, Body) and offer.is_model:
        stats = work_out(ware, ())
        said += stats.line, *(f"{shot.name}: {shot_line(shot)}" for shot in stats.shots)
    elif isinstance(ware, Gun):
        return shot_line(Shot(ware.name, ware.dice, ware.graze, ware.fail, ware.text))
    elif isinstance(ware, MeleeWeapon):
        pool = parse_pool(ware.dice * (1 + offer.two_handed))
        words = [each.word for _, each in effects_of([ware], Keyword)]
        words += ["Reroll"] * (Tag.REROLL in ware.tags) + ["Scythe"] * offer.two_handed
        said.append(
            ", ".join(filter(None, (str(pool), ware.graze and f"graze {ware.graze}", *words)))
        )
    said += (f"It shoots {parse_pool(each.dice)}" for _, each in effects_of([ware], Attack))
    if isinstance(ware, Champion):
        said.append(f"Rewards: {ware.rewards}. Troops required: {ware.troops}")
    if isinstance(ware, Vehicle) and ware.mounts:
        said.append(f"Heavy guns: {ware.mounts}")
    return " ".join(f"{each.removesuffix('.')}." for each in (*said, ware.text) if each)


def unpriced(daemon: Daemon) -> str:
    if daemon.is_fully_priced:
        return ""
    return f"No list prices these, so its cost is a minimum: {daemon.design.unpriced}."


def shot_line(shot: Shot) -> str:
    parts = (
        str(parse_pool(shot.dice)),
        shot.graze and f"graze {shot.graze}",
        shot.fail and f"fail {shot.fail}",
    )
    return f"{', '.join(filter(None, parts))}. {shot.text}".strip(". ") + "."


def pools(band: Band, daemons: Iterable[Daemon]) -> Iterator[tuple[str, Pool]]:
    """All that its models and daemons can roll, each with a name."""
    every = [(model.title, band.stats(model)) for model in band.models]
    for name, stats in (*every, *((daemon.name, daemon.stats) for daemon in daemons)):
        yield f"{name}: melee", stats.melee
        yield from ((f"{name}: {shot.name}", parse_pool(shot.dice)) for shot in stats.shots)


def _of_any(stats: Stats) -> list[tuple[str, str]]:
    return [
        ("Defending", str(stats.melee + stats.spiky) if stats.spiky else ""),
        ("Psy", str(stats.psy or "")),
        ("Also", ", ".join(stats.keywords)),
    ]


def _with_pistols(band: Band, model: Purchase, stats: Stats) -> str:
    """A pistol joins the melee in a hand that is free."""
    names = {each.ware.name for each in band.kit(model) if each.ware.home == terms.PISTOLS}
    held = [parse_pool(shot.dice) for shot in stats.shots if shot.name in names]
    best = sorted(held, key=lambda pool: (pool.red, pool.white), reverse=True)
    used = best[: max(0, hands(band, model))] if isinstance(model.ware, Champion) else []
    return str(sum(used, stats.melee)) if used else ""


def _rules(entries: Sequence[Entry]) -> list[Rule]:
    counts = Counter((each.name, each.text) for each in entries)
    return [Rule(times(name, n), text) for (name, text), n in counts.items()]


def _names(rules: Iterable[Rule]) -> str:
    return tally(rule.name for rule in rules)
