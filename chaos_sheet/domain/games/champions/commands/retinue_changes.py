"""The GM's own changes to a retinue, and what may be dropped on whom."""

from collections.abc import Sequence

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import Dragged, DropCommand
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.effects import Follower
from chaos_sheet.domain.games.champions.enums import PEOPLE, Fate, Role
from chaos_sheet.domain.games.champions.rules import warband
from chaos_sheet.domain.games.champions.rules.apply_effects import perform
from chaos_sheet.domain.games.champions.rules.companions import end_boon
from chaos_sheet.domain.games.champions.rules.creation import mark
from chaos_sheet.domain.games.champions.rules.retinue import hand_down
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context, RuleResult
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Lead
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.operations import Lose
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.engine.procedure import Procedure


@frozen
class RetinueChange:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from self.carry_out(CharacterWriter.of(draft, RULEBOOK, self.id)) or ()
        return self.id

    def carry_out(self, writer: CharacterWriter) -> RuleResult:
        raise NotImplementedError


@frozen
class Enlist(RetinueChange):
    follower: Follower

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        writer.begin("Retinue")
        yield from perform(writer, [self.follower], Context())
        yield from end_boon(writer)


@frozen
class Dismiss(RetinueChange):
    def carry_out(self, writer: CharacterWriter) -> None:
        warband.dismiss(writer, "Dismissed", None)


@frozen
class Casualties(RetinueChange):
    count: int

    def carry_out(self, writer: CharacterWriter) -> None:
        warband.lose_members(writer, self.count, None)


@frozen
class Split(RetinueChange):
    count: int

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        yield from warband.split(writer, self.count, None)


@frozen
class Merge(RetinueChange):
    """Another unit joins this one, and becomes like it."""

    unit: str

    def carry_out(self, writer: CharacterWriter) -> None:
        warband.merge(writer.other(self.unit), writer)


@frozen
class Transfer(RetinueChange):
    leader: str

    def carry_out(self, writer: CharacterWriter) -> None:
        warband.transfer(writer, writer.other(self.leader), None)
        if wild := writer.state.holding_each(table_ids.WILD):
            writer.write("Tamed", writer.step.seq, *(Lose(each.id) for each in wild))


@frozen
class StrikeOut(RetinueChange):
    """A follower leaves, to be a champion with a warband of his own."""

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        seq = writer.write("Strikes out alone", None, Lead())
        if writer.state.rewards == 0:
            yield from mark(writer, seq)


@frozen
class TakeOver(RetinueChange):
    """A follower takes the warband, leaving his champion only mounts and familiars."""

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        old = writer.head
        seq = writer.write("Takes command", None, Lead(old.id), note=f"Took over from {old.name}.")
        for each in old.charges():
            if each.character.role in (Role.CHAMPION, Role.FOLLOWER, Role.SPAWN, Role.BEAST):
                warband.transfer(each, writer, seq)
        if writer.state.rewards == 0:
            yield from mark(writer, seq)


@frozen
class HandDown(RetinueChange):
    holdings: tuple[int, ...]
    receiver: str

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        return hand_down(writer, self.holdings, writer.other(self.receiver), None)


def drop(campaign: Campaign, dragged: Dragged, target: str | None) -> DropCommand | str:
    source = campaign.get(dragged.subject, ChaosCharacter)
    onto = campaign.subjects.get(target or "")
    if onto is None and not dragged.keys:
        return _strike_out(source)
    if not isinstance(onto, ChaosCharacter) or onto is source:
        return "Drop it on someone else."
    if dragged.keys:
        return _give(source, dragged.keys, onto)
    if any(each is source for each in campaign.line_of(onto.id)):
        return f"{onto.name} is in {source.name}'s own retinue."
    if may_merge(source, onto) and are_alike(source.state, onto.state):
        return DropCommand(f"Merge {source.name}", Merge(onto.id, source.id))
    return _against_following(source, onto) or DropCommand(
        f"Move {source.name}", Transfer(source.id, onto.id)
    )


def may_merge(unit: ChaosCharacter, into: ChaosCharacter) -> bool:
    units = not (unit.is_champion or into.is_champion) and unit.role is not Role.WERE_FORM
    same_kind = (unit.creature.ref, unit.role) == (into.creature.ref, into.role)
    return units and same_kind and unit is not into and unit.owner == into.owner


def are_alike(one: ChampionState, other: ChampionState) -> bool:
    def held(state: ChampionState) -> list[tuple[str, str]]:
        return sorted((each.name, each.text) for each in state.holdings.values())

    return (one.innate, one.fate, held(one)) == (other.innate, other.fate, held(other))


def can_lead(character: ChaosCharacter) -> bool:
    state = character.state
    return character.role in PEOPLE and state.fate is None and state.count == 1


def _strike_out(source: ChaosCharacter) -> DropCommand | str:
    if source.owner is None:
        return f"{source.name} follows nobody as it is."
    if not can_lead(source):
        return "Only a single living warrior can strike out as a champion."
    return DropCommand(f"{source.name} strikes out", StrikeOut(source.id))


def against_moving(source: ChaosCharacter) -> str:
    if source.role is Role.WERE_FORM:
        return "A were-form cannot be parted from its owner."
    if source.state.fate in (Fate.DAEMON_PRINCE, Fate.DEAD):
        return "Daemon Princes and the dead follow nobody."
    return ""


def _against_following(source: ChaosCharacter, leader: ChaosCharacter) -> str:
    fate = source.state.fate
    leaders_fate = leader.state.fate
    if source.owner == leader.id:
        return f"{source.name} already answers to {leader.name}."
    if reason := against_moving(source):
        return reason
    if leaders_fate is Fate.DAEMON_PRINCE:
        return "" if source.role is Role.FAMILIAR else "A Daemon Prince keeps only familiars."
    if leader.role not in PEOPLE or leaders_fate in (Fate.SPAWN, Fate.DEAD):
        return f"{leader.name} can lead nobody."
    if source.role in PEOPLE and fate is not Fate.SPAWN and not leader.is_champion:
        return "Only a champion can lead warriors. Others may handle beasts and Spawn."
    return ""


def may_hand_on(giver: ChaosCharacter, keys: Sequence[int]) -> bool:
    return not isinstance(_handed_on(giver, keys), str)


def _handed_on(giver: ChaosCharacter, keys: Sequence[int]) -> list[Holding] | str:
    """Of a line on his sheet, what would change hands; or why nothing can."""
    state = giver.state
    held = [state.holdings[key] for key in keys]
    if spares := [each for each in held if state.is_spare(each)]:
        return spares[-1:]
    first = held[0]
    if not (first.kind in (Kind.ITEM, Kind.TRAPPING) or first.tagged(Tag.PORTABLE)):
        return f"{first.name} is part of {giver.name}, and cannot be handed on."
    if first.is_a(table_ids.CHAOS_ARMOUR) and state.held[table_ids.FUSED]:
        return "The armour has fused with its wearer."
    return held if first.kind is Kind.GIFT else held[-1:]


def _give(
    giver: ChaosCharacter, keys: Sequence[int], receiver: ChaosCharacter
) -> DropCommand | str:
    given = _handed_on(giver, keys)
    if isinstance(given, str):
        return given
    if receiver.role not in PEOPLE or receiver.state.fate in (Fate.SPAWN, Fate.DEAD):
        return f"{receiver.name} has no use for it."
    return DropCommand(
        f"Give {given[0].name}", HandDown(giver.id, tuple(each.id for each in given), receiver.id)
    )
