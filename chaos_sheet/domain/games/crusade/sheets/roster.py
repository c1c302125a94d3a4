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
_MOVE_LETTERS = {"b": "b is Bloodlust", "f": "f is Fly", "t": "t is Trot"}
_LIST_TITLES = {
    terms.REWARDS: "Rewards",
    terms.VEHICLE_REWARDS: "Rewards",
    terms.ADVANCES: "Advances",
}


@frozen
class Fighter:
    """The content of a roster line or a card, for a daemon or a group of identical models."""

    name: str
    kind: str
    stats: Stats
    facts: tuple[Rule, ...]
    lists: dict[str, list[Rule]]
    count: int = 1

    @property
    def figures(self) -> tuple[Figure, ...]:
        pairs = zip(self.stats.figures, self.stats.breakdowns, strict=True)
        return tuple(
            Figure(value, "\n".join(breakdown), changed=len(breakdown) > 1)
            for value, breakdown in pairs
        )

    @property
    def guns(self) -> tuple[Rule, ...]:
        shots = Counter(self.stats.shots).items()
        return tuple(Rule(times(shot.name, count), shot_line(shot)) for shot, count in shots)

    @property
    def boxes(self) -> tuple[int, ...]:
        """The number of hit boxes for each model in the group."""
        return (self.stats.boxes,) * min(self.count, _MOST_TRACKS)

    @property
    def member(self) -> Member:
        """The fighter as a member of a roster."""
        first_line = self.facts
        if self.kind:
            first_line = (Rule(self.kind), *self.facts)
        gun_lines = [(gun,) for gun in self.guns]
        kit_line = facts_of(*((title, _names(rules)) for title, rules in self.lists.items()))
        lines = tuple(line for line in (first_line, *gun_lines, kit_line) if line)
        return Member("", self.name, self.figures, lines, "", self.boxes)


def fighters(band: Band) -> list[Fighter]:
    """Returns a warband's models, with identical ones grouped into one fighter."""
    singles = [fighter(band, model) for model in band.models]
    distinct: list[Fighter] = []
    for single in singles:
        if single not in distinct:
            distinct.append(single)
    groups = []
    for single in distinct:
        count = singles.count(single)
        groups.append(evolve(single, name=times(single.name, count), count=count))
    return groups


def fighter(band: Band, model: Purchase) -> Fighter:
    """Returns the description of one model."""
    body = model.ware
    stats = band.stats(model)
    kit = band.kit(model)
    assert isinstance(body, Body)
    lists: dict[str, list[Rule]] = {}
    for item in kit:
        if not isinstance(item.ware, Gun):
            title = _LIST_TITLES.get(item.ware.home, "Kit")
            lists.setdefault(title, []).append(Rule(item.label, item.ware.text))
    if mount := band.mount(model):
        lists["From his mount"] = _counted_rules(mount.parts)
    weapon_grazes = [item.ware.graze for item in kit if isinstance(item.ware, MeleeWeapon)]
    grazes = dict.fromkeys(graze for graze in (body.graze, *weapon_grazes) if graze)
    facts = facts_of(
        ("Melee graze", " or ".join(grazes)),
        ("With a pistol", _with_pistols(band, model, stats)),
        *_common_facts(stats),
        ("Carries", body.carries if isinstance(body, Vehicle) else ""),
        ("Favor paid", str(band.favor_of(model) or "")),
    )
    # A model without a name already has its kind as its title.
    kind = body.name if model.name else ""
    return Fighter(model.title, kind, stats, facts, lists)


def daemon_fighter(daemon: Daemon) -> Fighter:
    """Returns the description of a daemon."""
    stats = daemon.stats
    lists = {"Advances": _counted_rules(daemon.advances), "Flaws": _counted_rules(daemon.flaws)}
    move_letters = [_MOVE_LETTERS[letter] for letter in stats.move if letter in _MOVE_LETTERS]
    remarks = (daemon.design.text, daemon.base.text, unpriced(daemon))
    note = " ".join(remark for remark in remarks if remark).removesuffix(".")
    facts = facts_of(
        ("Cost", daemon.written_cost),
        ("Melee graze", "W"),
        *_common_facts(stats),
        ("In its move", ", ".join(move_letters)),
        ("Note", note),
    )
    if daemon.design.printed:
        stats = evolve(stats, breakdowns=_printed_breakdowns(daemon))
    return Fighter(daemon.name, f"{daemon.base.name} daemon", stats, facts, lists)


def _printed_breakdowns(daemon: Daemon) -> tuple[tuple[str, ...], ...]:
    """Returns the explanation of each figure: its mismatch if it has one, or else its sum."""
    breakdowns = dict(zip(LABELS, daemon.stats.breakdowns, strict=True))
    for mismatch in daemon.mismatches:
        label = mismatch.partition(" ")[0]
        breakdowns[label] = (mismatch,)
    return tuple(breakdowns.values())


def summary(offer: Purchase) -> str:
    """Returns a short description of an offer, for a price list."""
    ware = offer.ware
    sentences: list[str] = []
    if offer.daemon:
        sentences.append(offer.daemon.stats.line)
        sentences.append(", ".join(rule.name for rule in _counted_rules(offer.daemon.parts)))
    elif isinstance(ware, Body) and offer.is_model:
        stats = work_out(ware, ())
        sentences.append(stats.line)
        sentences.extend(f"{shot.name}: {shot_line(shot)}" for shot in stats.shots)
    elif isinstance(ware, Gun):
        return shot_line(Shot(ware.name, ware.dice, ware.graze, ware.fail, ware.text))
    elif isinstance(ware, MeleeWeapon):
        sentences.append(_melee_summary(ware, offer.two_handed))
    for _, attack in effects_of([ware], Attack):
        sentences.append(f"It shoots {parse_pool(attack.dice)}")
    if isinstance(ware, Champion):
        sentences.append(f"Rewards: {ware.rewards}. Troops required: {ware.troops}")
    if isinstance(ware, Vehicle) and ware.mounts:
        sentences.append(f"Heavy guns: {ware.mounts}")
    sentences.append(ware.text)
    return " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences if sentence)


def _melee_summary(weapon: MeleeWeapon, two_handed: bool) -> str:
    dice = weapon.dice + weapon.dice if two_handed else weapon.dice
    details = [str(parse_pool(dice))]
    if weapon.graze:
        details.append(f"graze {weapon.graze}")
    details.extend(keyword.word for _, keyword in effects_of([weapon], Keyword))
    if Tag.REROLL in weapon.tags:
        details.append("Reroll")
    if two_handed:
        details.append("Scythe")
    return ", ".join(detail for detail in details if detail)


def unpriced(daemon: Daemon) -> str:
    """Returns a warning that a daemon's cost is only a minimum, or "" if it is exact."""
    if daemon.is_fully_priced:
        return ""
    return f"No list prices these, so its cost is a minimum: {daemon.design.unpriced}."


def shot_line(shot: Shot) -> str:
    """Returns a ranged attack's dice, graze, fail and text as one line."""
    details = []
    if dice := str(parse_pool(shot.dice)):
        details.append(dice)
    if shot.graze:
        details.append(f"graze {shot.graze}")
    if shot.fail:
        details.append(f"fail {shot.fail}")
    line = f"{', '.join(details)}. {shot.text}"
    return line.strip(". ") + "."


def pools(band: Band, daemons: Iterable[Daemon]) -> Iterator[tuple[str, Pool]]:
    """Yields a label and a pool for every attack of a warband's models and of the daemons."""
    named_stats = [(model.title, band.stats(model)) for model in band.models]
    named_stats.extend((daemon.name, daemon.stats) for daemon in daemons)
    for name, stats in named_stats:
        yield f"{name}: melee", stats.melee
        for shot in stats.shots:
            yield f"{name}: {shot.name}", parse_pool(shot.dice)


def _common_facts(stats: Stats) -> list[tuple[str, str]]:
    """Returns the facts that are shown for both models and daemons."""
    return [
        ("Defending", str(stats.melee + stats.spiky) if stats.spiky else ""),
        ("Psy", str(stats.psy or "")),
        ("Also", ", ".join(stats.keywords)),
    ]


def _with_pistols(band: Band, model: Purchase, stats: Stats) -> str:
    """Returns a champion's melee pool with his best pistols in his free hands, or "" if none."""
    if not isinstance(model.ware, Champion):
        return ""
    names = {item.ware.name for item in band.kit(model) if item.ware.home == terms.PISTOLS}
    pistols = [parse_pool(shot.dice) for shot in stats.shots if shot.name in names]
    pistols.sort(key=lambda pool: (pool.red, pool.white), reverse=True)
    free_hands = max(0, hands(band, model))
    used = pistols[:free_hands]
    return str(sum(used, stats.melee)) if used else ""


def _counted_rules(entries: Sequence[Entry]) -> list[Rule]:
    """Returns a rule for each distinct entry, with a count in the name of any that repeats."""
    counts = Counter((entry.name, entry.text) for entry in entries)
    return [Rule(times(name, count), text) for (name, text), count in counts.items()]


def _names(rules: Iterable[Rule]) -> str:
    return tally(rule.name for rule in rules)
