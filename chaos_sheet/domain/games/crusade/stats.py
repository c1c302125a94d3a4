"""A stat line, worked out from a profile and all that changes it."""

import re
from collections.abc import Sequence

from attrs import evolve, field, frozen

from chaos_sheet.domain.games.crusade import effects as fx
from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.entries import Base, Body, Gun, MeleeWeapon, Shot, Vehicle
from chaos_sheet.domain.games.crusade.pools import Pool, parse_pool
from chaos_sheet.domain.games.crusade.terms import Stat, Tag
from chaos_sheet.engine.tables import Entry

LABELS = ("M", "A", "H", "Melee")


@frozen(kw_only=True)
class Stats:
    move: str
    armour: int
    hits: int
    melee: Pool
    guard: Pool = field(factory=Pool)
    """Rolled and added to the armour."""
    spiky: Pool = field(factory=Pool)
    psy: int = 0
    summoning: int = 1
    """Red dice."""
    keywords: tuple[str, ...] = ()
    shots: tuple[Shot, ...] = ()
    sums: tuple[tuple[str, ...], ...] = ((),) * len(LABELS)
    """The terms behind each figure."""

    @property
    def figures(self) -> tuple[str, ...]:
        armour = f"{self.armour}+{self.guard}" if self.guard else str(self.armour)
        return self.move, armour, str(self.hits), str(self.melee) or "0"

    @property
    def line(self) -> str:
        figures = (f"{label} {figure}" for label, figure in zip(LABELS, self.figures, strict=True))
        return ", ".join((*figures, *self.keywords))

    @property
    def boxes(self) -> int:
        """Even with no hits, it takes one to kill."""
        return max(1, self.hits)


def work_out(body: Body | Base, parts: Sequence[Entry]) -> Stats:
    """A part that is listed twice counts twice."""
    every = (body, *parts)
    psy = fx.added(every, Stat.PSY)
    bike = next((p for p in parts if isinstance(p, Vehicle)), None)
    set_to = [(entry.name, each.value) for entry, each in fx.effects_of(every, fx.Armour)]
    armour = [*(set_to[-1:] or [(body.name, body.armour)]), *_terms(every, Stat.ARMOUR)]
    hits = [(body.name, body.hits), *_terms(every, Stat.HITS)]
    hits += [(bike.name, bike.hits)] if bike else []
    melee = [(body.name, parse_pool(body.melee)), *_dice(every, fx.Throwing.MELEE)]
    melee += [(p.name, parse_pool(p.dice)) for p in parts if isinstance(p, MeleeWeapon) and p.dice]
    melee += [(bike.name, parse_pool(bike.melee))] if bike else []
    melee += [(p.name, Pool(plus=psy)) for p in parts if Tag.PSY_BLADE in p.tags and psy]
    guard = _dice(every, fx.Throwing.ARMOUR)
    move, paces = _move(body, parts, bike)
    rerolls = sum(Tag.REROLL in part.tags for part in parts)
    words = [each.word for _, each in fx.effects_of(every, fx.Keyword)] + ["Reroll", "RO"][:rerolls]
    return Stats(
        move=move,
        armour=max(0, sum(by for _, by in armour)),
        hits=max(0, sum(by for _, by in hits)),
        melee=_total(melee).floored,
        guard=_total(guard),
        spiky=_total(_dice(every, fx.Throwing.SPIKY)),
        psy=psy,
        summoning=1 + min(1, fx.added(every, Stat.SUMMONING)) + psy,
        keywords=tuple(dict.fromkeys(words)),
        shots=tuple(_shots(body, parts, psy)),
        sums=(paces, _sum([*armour, *guard]), _sum(hits), _sum(melee)),
    )


def written_move(text: str) -> str:
    """With its dice as shapes."""
    return re.sub(r"\b[Oo]+\b", lambda dice: str(parse_pool(dice[0])), text).replace("x2", "×2")


def _move(
    body: Body | Base, parts: Sequence[Entry], bike: Vehicle | None
) -> tuple[str, tuple[str, ...]]:
    if bike or isinstance(body, Vehicle):
        # An engine is slowed by no gun and sped by no leg.
        parts = [part for part in parts if part.home in (terms.VEHICLE_REWARDS, terms.ADVANCES)]
    mover = bike or body
    changes = _terms((body, *parts), Stat.MOVE)
    by = sum(each for _, each in changes)
    for entry, gait in fx.effects_of((body, *parts), fx.Gait):
        dice = parse_pool(gait.dice)
        return str(dice + Pool(plus=by)), _sum([(entry.name, dice), *changes])
    return str(max(0, mover.move + by)), _sum([(mover.name, mover.move), *changes])


def _shots(body: Body | Base, parts: Sequence[Entry], psy: int) -> list[Shot]:
    shots = list(body.guns if isinstance(body, Body) else ())
    inferno = Pool(white=psy * any(Tag.PSY_SHOTS in part.tags for part in parts))
    for gun in (part for part in parts if isinstance(part, Gun)):
        text = " ".join(filter(None, (gun.text, gun.hands and f"Hands: {gun.hands}.")))
        shot = Shot(gun.name, gun.dice, gun.graze, gun.fail, text)
        if gun.home in (terms.PISTOLS, terms.BASIC):
            shot = evolve(shot, dice=(parse_pool(gun.dice) + inferno).typed)
        shots.append(shot)
    attacks = (each for _, each in fx.effects_of((body, *parts), fx.Attack))
    return shots + [Shot(a.name, a.dice, a.graze, a.fail, a.text) for a in attacks]


def _terms(parts: Sequence[Entry], stat: Stat) -> list[tuple[str, int]]:
    return [(p.name, each.by) for p, each in fx.effects_of(parts, fx.Add) if each.stat is stat]


def _dice(parts: Sequence[Entry], to: fx.Throwing) -> list[tuple[str, Pool]]:
    found = fx.effects_of(parts, fx.AddDice)
    return [(part.name, parse_pool(each.dice)) for part, each in found if each.to is to]


def _total(pools: Sequence[tuple[str, Pool]]) -> Pool:
    return sum((pool for _, pool in pools), Pool())


def _sum(parts: Sequence[tuple[str, int | Pool]]) -> tuple[str, ...]:
    return tuple(
        f"{name}: {by:+d}" if n and isinstance(by, int) else f"{name}: {by}"
        for n, (name, by) in enumerate(parts)
    )
