"""Models and daemons as stat lines and facts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.band import Band, Purchase, numbered
from chaos_sheet.domain.games.crusade.combatants import Combatant, combatants
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.entries import Body, Champion, Gun, MeleeWeapon, Shot, Vehicle
from chaos_sheet.domain.games.crusade.limits import hands
from chaos_sheet.domain.games.crusade.pools import Pool, parse_pool
from chaos_sheet.domain.games.crusade.stats import LABELS, Stats
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.sheets.blocks import Figure, Member, Rule, Track, facts_of
from chaos_sheet.domain.words import tally, times
from chaos_sheet.engine.tables import Entry

_MOST_TRACKS = 40
_MOST_NAMED_TWINS = 6
_SPARE_TRACKS = 4
_SPARE_BOXES = 16
"""Blank tracks for daemons yet to be summoned stop at about this many boxes."""
_MOVE_CODES = {
    "×2": "×2 is two such moves a turn (our reading)",
    "b": "b is Bloodlust",
    "f": "f is Fly",
    "t": "t is Trot",
}
_LIST_TITLES = {
    table_ids.REWARDS: "Rewards",
    table_ids.VEHICLE_REWARDS: "Rewards",
    table_ids.ADVANCES: "Advances",
}


@frozen
class Fighter:
    """The content of a roster line or a card, for a daemon or a group of identical models."""

    name: str
    kind: str
    stats: Stats
    facts: tuple[Rule, ...]
    lists: dict[str, list[Rule]]
    tracks: tuple[Track, ...] = ()
    """The hit boxes of each model or daemon that it stands for."""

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
    def has_repeats(self) -> bool:
        """Whether any of its guns, kit or powers is listed with a count, such as "×2"."""
        names = [_names(rules) for rules in (self.guns, *self.lists.values())]
        return any("×" in name for name in names)

    @property
    def member(self) -> Member:
        """The fighter as a member of a roster."""
        first_line = self.facts
        if self.kind:
            first_line = (Rule(self.kind), *self.facts)
        gun_lines = [(gun,) for gun in self.guns]
        kit_line = facts_of(*((title, _names(rules)) for title, rules in self.lists.items()))
        lines = tuple(line for line in (first_line, *gun_lines, kit_line) if line)
        return Member("", self.name, self.figures, lines, "", (), self.tracks)


def fighters(band: Band) -> list[Fighter]:
    """Returns a warband's models with their hit boxes. Identical ones are one fighter."""
    kinds: list[Fighter] = []
    groups: list[list[Combatant]] = []
    for combatant in combatants(band):
        if combatant.model:
            single = fighter(band, combatant.model)
            if single not in kinds:
                kinds.append(single)
                groups.append([])
            groups[kinds.index(single)].append(combatant)
    return [_group(single, twins) for single, twins in zip(kinds, groups, strict=True)]


def _group(single: Fighter, twins: Sequence[Combatant]) -> Fighter:
    """Returns one fighter for identical models, named such as "Brawler 1 and 2"."""
    if len(twins) == 1:
        named = evolve(single, name=twins[0].title)
        return _with_hit_boxes(named, [("", twins[0])])
    numbers = [twin.title.rpartition(" ")[2] for twin in twins]
    if len(twins) <= _MOST_NAMED_TWINS:
        name = f"{single.name} {listed(numbers)}"
    else:
        name = f"{single.name} ({len(twins)} of them)"
    labelled = [(f"No. {number}", twin) for number, twin in zip(numbers, twins, strict=True)]
    return _with_hit_boxes(evolve(single, name=name), labelled)


def daemon_fighters(band: Band, daemons: Iterable[Daemon]) -> list[Fighter]:
    """Returns each kind of daemon, with hit boxes for the warband's copies of it."""
    present = combatants(band)
    found = []
    for daemon in daemons:
        copies = [copy for copy in present if copy.daemon and copy.daemon.id == daemon.id]
        labelled = [(f"No. {number}", copy) for number, copy in enumerate(copies, start=1)]
        found.append(_with_hit_boxes(daemon_fighter(daemon), labelled, _to_come(band, daemon)))
    return found


def _to_come(band: Band, daemon: Daemon) -> int:
    """Returns how many blank tracks to leave for copies of a daemon that are not on the table."""
    blanks = 0
    if not band.fight:
        blanks += sum(bool(item.daemon and item.daemon.id == daemon.id) for item in band.purchases)
    if any(known.id == daemon.id for known in band.known):
        blanks += min(_SPARE_TRACKS, max(1, _SPARE_BOXES // daemon.stats.boxes))
    return blanks


def _with_hit_boxes(
    kind: Fighter, labelled: Sequence[tuple[str, Combatant]], blanks: int = 0
) -> Fighter:
    """Returns a fighter with each combatant's hits ticked, and a fact that says how they fare."""
    tracks = [Track(label, combatant.stats.boxes, combatant.hits) for label, combatant in labelled]
    for _ in range(blanks):
        tracks.append(Track(f"No. {len(tracks) + 1}", kind.stats.boxes))
    states = []
    for label, combatant in labelled:
        if state := _state(combatant):
            states.append(f"{label} ({state})" if label else state)
    facts = kind.facts + facts_of(("In this game", ", ".join(states)))
    return evolve(kind, facts=facts, tracks=tuple(tracks[:_MOST_TRACKS]))


def _state(combatant: Combatant) -> str:
    """Returns a combatant's conditions in words, or "" for a model that has none."""
    if combatant.has_fallen:
        return "Fallen"
    if combatant.status.labels:
        return ", ".join(combatant.status.labels)
    return "On the table" if combatant.daemon else ""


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
        lists["From his mount"] = counted_rules(mount.parts)
    weapon_grazes = [item.ware.graze for item in kit if isinstance(item.ware, MeleeWeapon)]
    grazes = dict.fromkeys(graze for graze in (body.graze, *weapon_grazes) if graze)
    shows_base_melee = isinstance(body, Champion) or stats.base_melee != stats.melee
    facts = facts_of(
        ("Base melee", _base_melee(stats) if shows_base_melee else ""),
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
    lists = {"Advances": counted_rules(daemon.advances), "Flaws": counted_rules(daemon.flaws)}
    lists["Weapons"] = counted_rules(daemon.weapons)
    grazes = dict.fromkeys(("W", *(weapon.graze for weapon in daemon.weapons if weapon.graze)))
    remarks = (daemon.design.text, daemon.base.text, unpriced(daemon))
    note = " ".join(remark for remark in remarks if remark).removesuffix(".")
    facts = facts_of(
        ("Cost", daemon.written_cost),
        ("Base melee", _base_melee(stats)),
        ("Melee graze", " or ".join(grazes)),
        *_common_facts(stats),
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


def price_breakdown(daemon: Daemon) -> str:
    """Returns what a daemon's parts cost, and the slots that they use."""
    costs = ", ".join(f"{part} {points:+d}" for part, points in daemon.price)
    return f"{costs}. Slots used: {daemon.slots} of {daemon.base.advances}."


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
    named_stats = [(band.titles[model.id], band.stats(model)) for model in band.models]
    named_stats.extend((daemon.name, daemon.stats) for daemon in daemons)
    for name, stats in named_stats:
        yield f"{name}: melee", stats.melee
        for shot in stats.shots:
            yield f"{name}: {shot.name}", parse_pool(shot.dice)


def _common_facts(stats: Stats) -> list[tuple[str, str]]:
    """Returns the facts that are shown for both models and daemons."""
    move_codes = [meaning for code, meaning in _MOVE_CODES.items() if code in stats.move]
    return [
        ("Defending", str(stats.melee + stats.spiky) if stats.spiky else ""),
        ("Psy", str(stats.psy or "")),
        ("Also", ", ".join(stats.keywords)),
        ("In the move", ", ".join(move_codes)),
    ]


def _base_melee(stats: Stats) -> str:
    return str(stats.base_melee) or "0"


def _with_pistols(band: Band, model: Purchase, stats: Stats) -> str:
    """Returns a champion's melee pool with his best pistols in his free hands, or "" if none."""
    if not isinstance(model.ware, Champion):
        return ""
    names = {item.ware.name for item in band.kit(model) if item.ware.home == table_ids.PISTOLS}
    jammed = band.status_of(model).jammed
    guns = zip(numbered([shot.name for shot in stats.shots]), stats.shots, strict=True)
    pistols = [
        parse_pool(shot.dice) for gun, shot in guns if shot.name in names and gun not in jammed
    ]
    pistols.sort(key=lambda pool: (pool.red, pool.white), reverse=True)
    free_hands = max(0, hands(band, model))
    used = pistols[:free_hands]
    return str(sum(used, stats.melee)) if used else ""


def counted_rules(entries: Sequence[Entry]) -> list[Rule]:
    """Returns a rule for each distinct entry, with a count in the name of any that repeats."""
    counts = Counter((entry.name, entry.text) for entry in entries)
    return [Rule(times(name, count), text) for (name, text), count in counts.items()]


def _names(rules: Iterable[Rule]) -> str:
    return tally(rule.name for rule in rules)
