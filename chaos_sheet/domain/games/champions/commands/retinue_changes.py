"""Commands for the GM's changes to a retinue, and the rules for drag and drop."""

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
from chaos_sheet.domain.games.champions.rules.companions import conclude_with_were_form
from chaos_sheet.domain.games.champions.rules.creation import mark
from chaos_sheet.domain.games.champions.rules.names import name_last_of_unit
from chaos_sheet.domain.games.champions.rules.retinue import hand_down
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context, RuleResult
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Lead
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.engine.procedure import Procedure


@frozen
class RetinueChange:
    """A command that changes a retinue, acting on the character with this id."""

    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        procedure = self.carry_out(CharacterWriter.of(draft, RULEBOOK, self.id))
        if procedure is not None:
            yield from procedure
        return self.id

    def carry_out(self, writer: CharacterWriter) -> RuleResult:
        """Makes the change. Returns a procedure if there is more to run."""
        raise NotImplementedError


@frozen
class Enlist(RetinueChange):
    """A command that adds a new follower to this champion's retinue."""

    follower: Follower

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        writer.begin("Retinue")
        yield from perform(writer, [self.follower], Context(by_hand=True))
        yield from conclude_with_were_form(writer)


@frozen
class Dismiss(RetinueChange):
    """A command that takes this follower out of his warband."""

    def carry_out(self, writer: CharacterWriter) -> None:
        warband.dismiss(writer, "Dismissed", None)


@frozen
class Casualties(RetinueChange):
    """A command that takes `count` members from this unit."""

    count: int

    def carry_out(self, writer: CharacterWriter) -> None:
        warband.lose_members(writer, self.count, None)


@frozen
class Split(RetinueChange):
    """A command that moves `count` members of this unit into a new one."""

    count: int

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        yield from warband.split(writer, self.count, None)


@frozen
class Merge(RetinueChange):
    """A command that merges another unit into this one, whose profile and holdings it takes."""

    unit: str

    def carry_out(self, writer: CharacterWriter) -> None:
        warband.merge(writer.other(self.unit), writer)


@frozen
class Transfer(RetinueChange):
    """A command that puts this follower under a new leader, and tames him if he was wild."""

    leader: str

    def carry_out(self, writer: CharacterWriter) -> None:
        warband.transfer(writer, writer.other(self.leader), None)
        warband.tame(writer, writer.step.seq)


@frozen
class StrikeOut(RetinueChange):
    """A command by which this follower leaves, to be a champion with a warband of his own."""

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        name_last_of_unit(writer)
        seq = writer.write("Strikes out alone", None, Lead())
        if writer.state.rewards == 0:
            yield from mark(writer, seq)


@frozen
class TakeOver(RetinueChange):
    """A command by which this follower takes over the warband.

    His former champion keeps only his mounts, familiars and were-form.
    """

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        name_last_of_unit(writer)
        old_champion = writer.head
        note = f"Took over from {old_champion.name}."
        seq = writer.write("Takes command", None, Lead(old_champion.id), note=note)
        for follower in old_champion.direct_followers():
            if follower.character.role in (Role.CHAMPION, Role.FOLLOWER, Role.SPAWN, Role.BEAST):
                warband.transfer(follower, writer, seq)
        if writer.state.rewards == 0:
            yield from mark(writer, seq)


@frozen
class HandDown(RetinueChange):
    """A command that gives some of this character's holdings to another."""

    holdings: tuple[int, ...]
    receiver: str

    def carry_out(self, writer: CharacterWriter) -> Procedure[None]:
        return hand_down(writer, self.holdings, writer.other(self.receiver), None)


def drop(campaign: Campaign, dragged: Dragged, target: str | None) -> DropCommand | str:
    """Returns the command for dropping a follower or a holding on `target`, or why there is none.

    A follower who is dropped on nobody strikes out alone.
    """
    source = campaign.get(dragged.subject, ChaosCharacter)
    onto = campaign.subjects.get(target or "")
    if onto is None and not dragged.keys:
        return _strike_out_command(source)
    if not isinstance(onto, ChaosCharacter) or onto is source:
        return "Drop it on someone else."
    if dragged.keys:
        return _give_command(source, dragged.keys, onto)
    if any(leader is source for leader in campaign.with_owners(onto.id)):
        return f"{onto.name} is in {source.name}'s own retinue."
    if may_merge(source, onto) and are_alike(source.state, onto.state):
        return DropCommand(f"Merge {source.name}", Merge(onto.id, source.id))
    if reason := _why_not_follow(source, onto):
        return reason
    return DropCommand(f"Move {source.name}", Transfer(source.id, onto.id))


def may_merge(unit: ChaosCharacter, into: ChaosCharacter) -> bool:
    """Returns whether they are two units of the same creature and role, under the same leader."""
    if unit is into or unit.is_champion or into.is_champion or unit.role is Role.WERE_FORM:
        return False
    same_kind = unit.creature.ref == into.creature.ref and unit.role == into.role
    return same_kind and unit.owner == into.owner


def are_alike(first: ChampionState, second: ChampionState) -> bool:
    """Returns whether two units have the same profile, fate and holdings."""

    def held(state: ChampionState) -> list[tuple[str, str]]:
        return sorted((holding.name, holding.text) for holding in state.holdings.values())

    return (
        first.innate == second.innate and first.fate == second.fate and held(first) == held(second)
    )


def can_lead(character: ChaosCharacter) -> bool:
    """Returns whether he is a single living warrior, and so could become a champion."""
    state = character.state
    return character.role in PEOPLE and state.fate is None and state.count == 1


def _strike_out_command(source: ChaosCharacter) -> DropCommand | str:
    if source.owner is None:
        return f"{source.name} follows nobody as it is."
    if not can_lead(source):
        return "Only a single living warrior can strike out as a champion."
    return DropCommand(f"{source.name} strikes out", StrikeOut(source.id))


def why_not_move(source: ChaosCharacter) -> str:
    """Returns why he cannot be given to any new leader, or "" if he can."""
    if source.is_person:
        return f"{source.name} must fall to Chaos before joining a warband."
    if source.role is Role.WERE_FORM:
        return "A were-form cannot be parted from its owner."
    if source.state.fate in (Fate.DAEMON_PRINCE, Fate.DEAD):
        return "Daemon Princes and the dead follow nobody."
    return ""


def _why_not_follow(source: ChaosCharacter, leader: ChaosCharacter) -> str:
    """Returns why he cannot be put under this leader, or "" if he can."""
    fate = source.state.fate
    leaders_fate = leader.state.fate
    if source.owner == leader.id:
        return f"{source.name} already answers to {leader.name}."
    if reason := why_not_move(source):
        return reason
    if leaders_fate is Fate.DAEMON_PRINCE:
        return "" if source.role is Role.FAMILIAR else "A Daemon Prince keeps only familiars."
    if leader.role not in PEOPLE or leaders_fate in (Fate.SPAWN, Fate.DEAD):
        return f"{leader.name} can lead nobody."
    if source.role in PEOPLE and fate is not Fate.SPAWN and not leader.is_champion:
        return "Only a champion can lead warriors. Others may handle beasts and Spawn."
    return ""


def may_hand_on(giver: ChaosCharacter, keys: Sequence[int]) -> bool:
    """Returns whether the holdings on one line of his sheet can be given to someone else."""
    return not isinstance(_holdings_to_hand_on(giver, keys), str)


def _holdings_to_hand_on(giver: ChaosCharacter, keys: Sequence[int]) -> list[Holding] | str:
    """Returns the holdings on one line of his sheet that would change hands, or why none can."""
    state = giver.state
    holdings = [state.holdings[key] for key in keys]
    spares = [holding for holding in holdings if state.is_spare(holding)]
    if spares:
        return [spares[-1]]
    first = holdings[0]
    is_portable = first.kind in (Kind.ITEM, Kind.TRAPPING) or first.tagged(Tag.PORTABLE)
    if not is_portable:
        return f"{first.name} is part of {giver.name}, and cannot be handed on."
    if first.is_a(table_ids.CHAOS_ARMOUR) and state.held[table_ids.FUSED]:
        return "The armour has fused with its wearer."
    if first.kind is Kind.GIFT:
        return holdings
    return [holdings[-1]]


def _give_command(
    giver: ChaosCharacter, keys: Sequence[int], receiver: ChaosCharacter
) -> DropCommand | str:
    given = _holdings_to_hand_on(giver, keys)
    if isinstance(given, str):
        return given
    if receiver.role not in PEOPLE or receiver.state.fate in (Fate.SPAWN, Fate.DEAD):
        return f"{receiver.name} has no use for it."
    holding_ids = tuple(holding.id for holding in given)
    return DropCommand(f"Give {given[0].name}", HandDown(giver.id, holding_ids, receiver.id))
