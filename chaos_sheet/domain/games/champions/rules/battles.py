"""What a battle earns, and what it costs."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor

from attrs import field, frozen

from chaos_sheet.domain.games.champions.effects import Skirmish
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.rules.fates import meet_fate
from chaos_sheet.domain.games.champions.rules.rewards import gain_reward
from chaos_sheet.domain.games.champions.rules.warband import as_options, lose_members
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context, PendingFate
from chaos_sheet.domain.games.champions.steps import Hold
from chaos_sheet.domain.wfrp.profile import Number, write_number
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Draw, Option


@frozen(kw_only=True)
class Conduct:
    """How one champion fared."""

    won: bool = False
    slain: bool = False
    deeds: Mapping[str, int] = field(factory=dict)
    """How many times he did each, by name."""
    doubted: frozenset[str] = frozenset()
    """The conditions on deeds that the GM does not vouch for."""
    award: Number = 0
    taboos: tuple[str, ...] = ()
    unpardonable: bool = False
    casualties: Mapping[str, int] = field(factory=dict)


@frozen
class Earnings:
    rolls: int
    held: Number
    account: tuple[str, ...]


@frozen
class Reckoning:
    champion: CharacterWriter
    conduct: Conduct
    rolls: int
    cause: int


_SLAIN = PendingFate(Fate.DEAD, "He was slain in battle.")


def earnings(god: God, conduct: Conduct, held: Number, most: int) -> Earnings:
    if conduct.slain:
        return Earnings(0, held, ("He was slain.",))
    lines: list[tuple[str, Number]] = []
    for deed in god.deeds:
        times = int(conduct.won) if deed.victory else conduct.deeds.get(deed.name, 0)
        if times and deed.only_if not in conduct.doubted:
            lines.append(
                (f"{deed.name} ×{times}" if times > 1 else deed.name, deed.rewards * times)
            )
    lines += [("The GM's award", conduct.award)] if conduct.award else []
    account = [f"{name}: {write_number(worth)}." for name, worth in lines]
    if conduct.taboos:
        return Earnings(0, held, (*account, f"All forfeit: {', '.join(conduct.taboos)}."))
    total = max(Fraction(held) + sum(worth for _, worth in lines), Fraction())
    rolls = min(floor(total), most)
    left = 0 if rolls == most else total - rolls
    summed = f"Rewards earned: {rolls}" + (f", and {write_number(left)} in hand." if left else ".")
    return Earnings(rolls, left, (*account, summed))


def reckon(champion: CharacterWriter, conduct: Conduct) -> int:
    """Write what he earned into his open step. Returns how many rewards he is to roll."""
    if champion.state.fate is not None:
        return 0
    held = champion.state.held_part
    earned = earnings(champion.god, conduct, held, champion.house.rewards_a_battle)
    champion.step.notes += earned.account
    if earned.held != held:
        champion.do(Hold(earned.held))
    return earned.rolls


def count_the_cost(outcomes: Sequence[Reckoning]) -> Procedure[None]:
    """All who fell are gone before anyone inherits, and all ends are met before any reward."""
    ends: dict[CharacterWriter, tuple[PendingFate, int]] = {}
    for each in outcomes:
        champion = each.champion
        conduct = each.conduct
        for id, count in conduct.casualties.items():
            unit = champion.other(id)
            if count and unit.is_champion and unit.state.count == 1:
                ends[unit] = _SLAIN, each.cause
            elif count and unit.state.joined:
                lose_members(unit, min(count, unit.state.count), each.cause)
        if conduct.slain:
            ends[champion] = _SLAIN, each.cause
        elif conduct.taboos and conduct.unpardonable and champion.state.fate is None:
            ends.setdefault(
                champion, (PendingFate(Fate.SPAWN, "He offended his god past pardon."), each.cause)
            )
    for fallen in sorted(ends, key=_depth, reverse=True):
        if fallen.state.fate is not Fate.DEAD:
            fallen.draft.focus = fallen.id
            yield from meet_fate(fallen, *ends[fallen])
    for each in outcomes:
        for _ in range(each.rolls):
            if each.champion.state.fate is None:
                each.champion.draft.focus = each.champion.id
                yield from gain_reward(each.champion, each.cause)


def _depth(writer: CharacterWriter) -> int:
    return 1 + _depth(writer.leader) if writer.leader else 0


def skirmish(writer: CharacterWriter, effect: Skirmish, _context: Context) -> Procedure[None]:
    """A battle fought off the screen, with its deeds and losses left to chance."""
    god = writer.god
    possible = [
        Option(deed.name, deed.name) for deed in god.deeds if not deed.victory and deed.rewards <= 1
    ]
    deeds: dict[str, int] = {}
    for _ in range((yield from writer.roll(effect.deeds, "Deeds", "deeds")) if possible else 0):
        deed = yield from ask(Draw("A deed", possible, "deed"))
        deeds[deed] = deeds.get(deed, 0) + 1
    casualties = yield from _casualties(writer, effect)
    taboos = god.taboos[-1:] if effect.taboo else ()
    conduct = Conduct(
        won=effect.won, slain=effect.slain, deeds=deeds, taboos=taboos, casualties=casualties
    )
    writer.later(
        count_the_cost([Reckoning(writer, conduct, reckon(writer, conduct), writer.step.seq)])
    )


def _casualties(champion: CharacterWriter, effect: Skirmish) -> Procedure[Mapping[str, int]]:
    exposed = (Role.FOLLOWER, Role.BEAST, Role.SPAWN)
    ranks: Sequence[CharacterWriter] = [
        each
        for each in champion.followers()
        if each.character.role in exposed and not each.is_champion
    ]
    lost: dict[str, int] = {}
    for _ in range((yield from champion.roll(effect.casualties, "Casualties", "casualties"))):
        left = [each for each in ranks if lost.get(each.id, 0) < each.state.count]
        if not left:
            break
        id = yield from ask(Draw("Who falls?", as_options(left), "casualty"))
        lost[id] = lost.get(id, 0) + 1
    return lost
