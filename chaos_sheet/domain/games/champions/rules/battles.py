"""Rules for the rewards that a battle earns, and the casualties that it costs."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor

from attrs import field, frozen

from chaos_sheet.domain.games.champions.effects import Skirmish
from chaos_sheet.domain.games.champions.entries import Deed, God
from chaos_sheet.domain.games.champions.enums import Fate, Role, Victim
from chaos_sheet.domain.games.champions.rules.fates import meet_fate
from chaos_sheet.domain.games.champions.rules.rewards import gain_reward
from chaos_sheet.domain.games.champions.rules.warband import as_options, lose_members
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context, PendingFate
from chaos_sheet.domain.games.champions.steps import Hold
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.fight_effects import Injury
from chaos_sheet.domain.wfrp.operations import Lose
from chaos_sheet.domain.wfrp.profile import Number, format_number
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Draw, Option


@frozen(kw_only=True)
class Conduct:
    """A record of how one champion fared in a battle."""

    won: bool = False
    slain: bool = False
    deeds: Mapping[str, int] = field(factory=dict)
    """How many times he did each deed, by its name."""
    doubted: frozenset[str] = frozenset()
    """The conditions on deeds that the GM does not vouch for."""
    award: Number = 0
    taboos: tuple[str, ...] = ()
    unpardonable: bool = False
    casualties: Mapping[str, int] = field(factory=dict)
    """How many fell from each of his units, by its id."""


@frozen
class Hurt:
    """An injury that someone carries away from a fight, with its words for his sheet."""

    injury: Injury
    text: str


@frozen
class Earnings:
    """The rewards that a battle earns a champion."""

    rolls: int
    """How many rewards he rolls now."""
    held: Number
    """The fraction of a reward that he keeps in hand."""
    account: tuple[str, ...]
    """Lines that explain the total."""


@frozen
class BattleOutcome:
    """One champion's result in a battle, still to be resolved. `cause` is his step for it."""

    champion: CharacterWriter
    conduct: Conduct
    rolls: int
    cause: int


_SLAIN = PendingFate(Fate.DEAD, "Slain in battle.")
_UNPARDONED = PendingFate(Fate.SPAWN, "Offended the god past pardon.")


def earnings(god: God, conduct: Conduct, held: Number, most: int) -> Earnings:
    """Returns what his conduct earns, with `held` already in hand and `most` rolls allowed."""
    if conduct.slain:
        return Earnings(0, held, ("Slain.",))
    credits = _credits(god, conduct)
    account = [f"{name}: {format_number(worth)}." for name, worth in credits]
    if conduct.taboos:
        account.append(f"All forfeit: {', '.join(conduct.taboos)}.")
        return Earnings(0, held, tuple(account))
    earned = sum(worth for _, worth in credits)
    total = max(Fraction(held) + earned, Fraction(0))
    rolls = min(floor(total), most)
    remainder = 0 if rolls == most else total - rolls
    if remainder:
        account.append(f"Rewards earned: {rolls}, and {format_number(remainder)} in hand.")
    else:
        account.append(f"Rewards earned: {rolls}.")
    return Earnings(rolls, remainder, tuple(account))


def deeds_with_victims(god: God, library: Library) -> tuple[Deed, ...]:
    """Returns a god's deeds as the tables have them. A sheet's copy may not say whom to kill."""
    tables_god = library.find_entry(god.ref, God) or god
    return tables_god.deeds


def _credits(god: God, conduct: Conduct) -> list[tuple[str, Number]]:
    """Returns a label and a worth in rewards for each deed that counts, and for the GM's award."""
    credits: list[tuple[str, Number]] = []
    for deed in god.deeds:
        times = int(conduct.won) if deed.victory else conduct.deeds.get(deed.name, 0)
        if times and deed.only_if not in conduct.doubted:
            label = f"{deed.name} ×{times}" if times > 1 else deed.name
            credits.append((label, deed.rewards * times))
    if conduct.award:
        credits.append(("The GM's award", conduct.award))
    return credits


def record_earnings(champion: CharacterWriter, conduct: Conduct) -> int:
    """Writes what he earned into his open step. Returns how many rewards he is to roll."""
    if champion.state.fate is not None or not champion.is_champion:
        return 0
    held = champion.state.partial_reward
    earned = earnings(champion.god, conduct, held, champion.house.rewards_a_battle)
    champion.step.notes += earned.account
    if earned.held != held:
        champion.do(Hold(earned.held))
    return earned.rolls


def record_hurts(writer: CharacterWriter, hurts: Sequence[Hurt]) -> None:
    """Writes his injuries into the open step. The W that he now lacks replace any that he did."""
    for holding, injury in list(writer.state.lasting(Injury)):
        if injury.wounds and holding.kind is Kind.INJURY:
            writer.do(Lose(holding.id))
    for hurt in hurts:
        writer.gain(Kind.INJURY, name=hurt.injury.name, text=hurt.text, lasting=(hurt.injury,))


def resolve_outcomes(outcomes: Sequence[BattleOutcome]) -> Procedure[None]:
    """Applies a battle's casualties, then its fates, and then its rewards.

    In that order, all who fell are gone before anyone inherits a warband or is rewarded.
    """
    fates = _apply_casualties(outcomes)
    for fallen in sorted(fates, key=_leaders_above, reverse=True):
        if fallen.state.fate is not Fate.DEAD:
            doom, cause = fates[fallen]
            fallen.draft.focus = fallen.id
            yield from meet_fate(fallen, doom, cause)
    for outcome in outcomes:
        champion = outcome.champion
        for _ in range(outcome.rolls):
            if champion.state.fate is None:
                champion.draft.focus = champion.id
                yield from gain_reward(champion, outcome.cause)


def _apply_casualties(
    outcomes: Sequence[BattleOutcome],
) -> dict[CharacterWriter, tuple[PendingFate, int]]:
    """Takes the fallen out of their units. Returns each champion's due fate, and its cause."""
    fates: dict[CharacterWriter, tuple[PendingFate, int]] = {}
    for outcome in outcomes:
        champion = outcome.champion
        conduct = outcome.conduct
        for unit_id, count in conduct.casualties.items():
            unit = champion.other(unit_id)
            if count and unit.is_champion and unit.state.count == 1:
                fates[unit] = (_SLAIN, outcome.cause)
            elif count and (unit.state.joined or unit is champion):
                lose_members(unit, min(count, unit.state.count), outcome.cause)
        if conduct.slain:
            fates[champion] = (_SLAIN, outcome.cause)
        elif conduct.taboos and conduct.unpardonable and champion.state.fate is None:
            fates.setdefault(champion, (_UNPARDONED, outcome.cause))
    return fates


def _leaders_above(writer: CharacterWriter) -> int:
    if writer.leader is None:
        return 0
    return 1 + _leaders_above(writer.leader)


def skirmish(writer: CharacterWriter, effect: Skirmish, _context: Context) -> Procedure[None]:
    """Fights a battle off the screen, with its deeds and losses left to chance."""
    god = writer.god
    deeds = yield from _roll_deeds(writer, effect)
    casualties = yield from _roll_casualties(writer, effect)
    taboos: tuple[str, ...] = ()
    if effect.taboo and god.taboos:
        taboos = (god.taboos[-1],)
    is_spared = effect.slain and writer.character.pinned
    if is_spared:
        writer.note("He is pinned, and so lives.")
    conduct = Conduct(
        won=effect.won and not effect.slain,
        slain=effect.slain and not is_spared,
        deeds=deeds,
        taboos=taboos,
        casualties=casualties,
    )
    rolls = record_earnings(writer, conduct)
    outcome = BattleOutcome(writer, conduct, rolls, writer.step.seq)
    writer.later(resolve_outcomes([outcome]))


def _roll_deeds(champion: CharacterWriter, effect: Skirmish) -> Procedure[Mapping[str, int]]:
    """Draws from his god's lesser deeds. Returns how many times he did each, by name."""
    described = {deed.name: deed for deed in deeds_with_victims(champion.god, champion.library)}
    has_spells = bool(champion.state.of_kind(Kind.SPELL))
    options = [
        Option(deed.name, deed.name)
        for deed in champion.god.deeds
        if not deed.victory
        and deed.rewards <= 1
        and _is_possible_against_outsiders(described.get(deed.name, deed), has_spells)
    ]
    if not options:
        return {}
    deeds: dict[str, int] = {}
    count = yield from champion.roll(effect.deeds, "Deeds", "deeds")
    for _ in range(count):
        name = yield from ask(Draw("A deed", options, "deed"))
        deeds[name] = deeds.get(name, 0) + 1
    return deeds


def _is_possible_against_outsiders(deed: Deed, has_spells: bool) -> bool:
    """Returns whether a deed can be done to plain soldiers, who serve no Chaos god."""
    if deed.victims_god:
        return False
    if deed.victim is None:
        # Such a deed of magic takes one certain spell, and he may not know it.
        return not deed.by_magic
    return deed.victim is Victim.ENEMY and (has_spells or not deed.by_magic)


def _roll_casualties(champion: CharacterWriter, effect: Skirmish) -> Procedure[Mapping[str, int]]:
    """Draws who falls among his rank and file. Returns how many each unit loses, by its id."""
    exposed_roles = (Role.FOLLOWER, Role.BEAST, Role.SPAWN)
    units = [
        follower
        for follower in champion.followers()
        if follower.character.role in exposed_roles and not follower.is_champion
    ]
    losses: dict[str, int] = {}
    count = yield from champion.roll(effect.casualties, "Casualties", "casualties")
    for _ in range(count):
        surviving = [unit for unit in units if losses.get(unit.id, 0) < unit.state.count]
        if not surviving:
            break
        unit_id = yield from ask(Draw("Who falls?", as_options(surviving), "casualty"))
        losses[unit_id] = losses.get(unit_id, 0) + 1
    return losses
