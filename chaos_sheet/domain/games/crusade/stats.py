"""A stat line, worked out from a profile and all that changes it."""

import re
from collections.abc import Sequence

from attrs import evolve, field, frozen

from chaos_sheet.domain.games.crusade import effects as fx
from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.entries import Base, Body, Gun, MeleeWeapon, Shot, Vehicle
from chaos_sheet.domain.games.crusade.enums import Stat, Tag
from chaos_sheet.domain.games.crusade.pools import Pool, parse_pool
from chaos_sheet.domain.games.crusade.rule_tags import has_tag
from chaos_sheet.engine.tables import Entry

LABELS = ("M", "A", "H", "Melee")


@frozen(kw_only=True)
class Stats:
    """The stat line of a model or a daemon, with every modifier counted in."""

    move: str
    armour: int
    hits: int
    melee: Pool
    base_melee: Pool
    """The melee without weapons or other additions, which Grapple and Flesh Storm use."""
    guard: Pool = field(factory=Pool)
    """Dice that are rolled and added to the armour."""
    spiky: Pool = field(factory=Pool)
    """Dice that are added in melee when defending."""
    psy: int = 0
    summoning: int = 1
    """The red dice that it adds to a summoning."""
    keywords: tuple[str, ...] = ()
    shots: tuple[Shot, ...] = ()
    breakdowns: tuple[tuple[str, ...], ...] = ((),) * len(LABELS)
    """For each figure in LABELS, the lines that explain how it adds up."""

    @property
    def figures(self) -> tuple[str, ...]:
        """The move, armour, hits and melee as text, in the order of LABELS."""
        armour = f"{self.armour}+{self.guard}" if self.guard else str(self.armour)
        return self.move, armour, str(self.hits), str(self.melee) or "0"

    @property
    def line(self) -> str:
        """The figures and keywords as one line of text."""
        figures = (f"{label} {figure}" for label, figure in zip(LABELS, self.figures, strict=True))
        return ", ".join((*figures, *self.keywords))

    @property
    def boxes(self) -> int:
        """The number of hits that kill it, which is at least one."""
        return max(1, self.hits)


def work_out(body: Body | Base, parts: Sequence[Entry]) -> Stats:
    """Returns the stat line of a profile with its parts. A part listed twice counts twice."""
    entries = (body, *parts)
    psy = fx.added(entries, Stat.PSY)
    bike = next((part for part in parts if isinstance(part, Vehicle)), None)
    move, move_breakdown = _move(body, parts, bike)
    armour = _armour_terms(body, parts)
    guard = _extra_dice(entries, fx.Throwing.ARMOUR)
    hits = [(body.name, body.hits), *_stat_changes(entries, Stat.HITS)]
    if bike:
        hits.append((bike.name, bike.hits))
    melee = _melee_terms(body, parts, bike, psy)
    return Stats(
        move=move,
        armour=max(0, sum(amount for _, amount in armour)),
        hits=max(0, sum(amount for _, amount in hits)),
        melee=_total(melee).floored,
        base_melee=_base_melee(body, parts),
        guard=_total(guard),
        spiky=_total(_extra_dice(entries, fx.Throwing.SPIKY)),
        psy=psy,
        summoning=1 + min(1, fx.added(entries, Stat.SUMMONING)) + psy,
        keywords=_keywords(body, parts),
        shots=tuple(_shots(body, parts, psy)),
        breakdowns=(
            move_breakdown,
            _breakdown([*armour, *guard]),
            _breakdown(hits),
            _breakdown(melee),
        ),
    )


def written_move(text: str) -> str:
    """Returns a typed move as it is displayed, with its dice as shapes."""
    with_shapes = re.sub(r"\b[Oo]+\b", lambda dice: str(parse_pool(dice[0])), text)
    return with_shapes.replace("x2", "×2")


def _armour_terms(body: Body | Base, parts: Sequence[Entry]) -> list[tuple[str, int]]:
    """Returns the starting armour and each change to it, with the names of their sources."""
    entries = (body, *parts)
    start = (body.name, body.armour)
    if replacements := fx.effects_of(entries, fx.Armour):
        entry, armour = replacements[-1]
        start = (entry.name, armour.value)
    return [start, *_stat_changes(entries, Stat.ARMOUR)]


def _melee_terms(
    body: Body | Base, parts: Sequence[Entry], bike: Vehicle | None, psy: int
) -> list[tuple[str, Pool]]:
    """Returns the pools that add up to the melee pool, with the names of their sources."""
    melee = [(body.name, parse_pool(body.melee))]
    melee.extend(_extra_dice((body, *parts), fx.Throwing.MELEE))
    for part in parts:
        if isinstance(part, MeleeWeapon) and part.dice:
            melee.append((part.name, parse_pool(part.dice)))
    if bike:
        melee.append((bike.name, parse_pool(bike.melee)))
    for part in parts:
        if psy and Tag.PSY_BLADE in part.tags:
            melee.append((part.name, Pool(plus=psy)))
    return melee


def _base_melee(body: Body | Base, parts: Sequence[Entry]) -> Pool:
    raising = [part for part in parts if has_tag(part, Tag.BASE_MELEE)]
    additions = _extra_dice((body, *raising), fx.Throwing.MELEE)
    return (parse_pool(body.melee) + _total(additions)).floored


def _keywords(body: Body | Base, parts: Sequence[Entry]) -> tuple[str, ...]:
    words = [keyword.word for _, keyword in fx.effects_of((body, *parts), fx.Keyword)]
    rerolls = sum(Tag.REROLL in part.tags for part in parts)
    if rerolls >= 1:
        words.append("Reroll")
    if rerolls >= 2:
        words.append("RO")
    return tuple(dict.fromkeys(words))


def _move(
    body: Body | Base, parts: Sequence[Entry], bike: Vehicle | None
) -> tuple[str, tuple[str, ...]]:
    """Returns the move as text, and the lines that explain it."""
    if bike or isinstance(body, Vehicle):
        # A rider's kit and rewards do not change a vehicle's speed.
        parts = [
            part for part in parts if part.home in (table_ids.VEHICLE_REWARDS, table_ids.ADVANCES)
        ]
    changes = _stat_changes((body, *parts), Stat.MOVE)
    total_change = sum(amount for _, amount in changes)
    if gaits := fx.effects_of((body, *parts), fx.Gait):
        entry, gait = gaits[0]
        dice = parse_pool(gait.dice)
        return str(dice + Pool(plus=total_change)), _breakdown([(entry.name, dice), *changes])
    mover = bike or body
    move = max(0, mover.move + total_change)
    return str(move), _breakdown([(mover.name, mover.move), *changes])


def _shots(body: Body | Base, parts: Sequence[Entry], psy: int) -> list[Shot]:
    """Returns the ranged attacks: built-in guns, bought guns, and those that effects give."""
    shots: list[Shot] = []
    if isinstance(body, Body):
        shots.extend(body.guns)
    has_psy_shots = any(Tag.PSY_SHOTS in part.tags for part in parts)
    psy_dice = Pool(white=psy) if has_psy_shots else Pool()
    for part in parts:
        if isinstance(part, Gun):
            shots.append(_gun_shot(part, psy_dice))
    for _, attack in fx.effects_of((body, *parts), fx.Attack):
        shots.append(Shot(attack.name, attack.dice, attack.graze, attack.fail, attack.text))
    return shots


def _gun_shot(gun: Gun, psy_dice: Pool) -> Shot:
    """Returns a gun's attack. Only pistols and basic guns gain `psy_dice`."""
    shot = Shot(gun.name, gun.dice, gun.graze, gun.fail, gun.text)
    if gun.home in (table_ids.PISTOLS, table_ids.BASIC):
        return evolve(shot, dice=(parse_pool(gun.dice) + psy_dice).typed)
    return shot


def _stat_changes(parts: Sequence[Entry], stat: Stat) -> list[tuple[str, int]]:
    """Returns each change to a stat, with the name of the part that makes it."""
    return [
        (part.name, effect.by)
        for part, effect in fx.effects_of(parts, fx.Add)
        if effect.stat is stat
    ]


def _extra_dice(parts: Sequence[Entry], to: fx.Throwing) -> list[tuple[str, Pool]]:
    """Returns each pool that is added to a roll, with the name of the part that adds it."""
    effects = fx.effects_of(parts, fx.AddDice)
    return [(part.name, parse_pool(effect.dice)) for part, effect in effects if effect.to is to]


def _total(pools: Sequence[tuple[str, Pool]]) -> Pool:
    return sum((pool for _, pool in pools), Pool())


def _breakdown(amounts: Sequence[tuple[str, int | Pool]]) -> tuple[str, ...]:
    """Returns a "name: amount" line for each term of a sum. Numbers after the first are signed."""
    lines = []
    for index, (name, amount) in enumerate(amounts):
        if index > 0 and isinstance(amount, int):
            lines.append(f"{name}: {amount:+d}")
        else:
            lines.append(f"{name}: {amount}")
    return tuple(lines)
