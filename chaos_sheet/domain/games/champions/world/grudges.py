"""Grudges between characters, and the old hatreds between their gods."""

from collections.abc import Collection, Sequence

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign, Side
from chaos_sheet.domain.games.champions.character import ChaosCharacter, Grudge
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.phrases import listed
from chaos_sheet.engine.library import Library

GRUDGE = "Grudge"
"""The title of a step in which one is taken up or settled."""
_CAN_BEAR_GRUDGES = (None, Fate.SKELETON)


def open_grudges(campaign: Campaign, character: ChaosCharacter) -> list[Grudge]:
    """Returns his grudges, earliest first, but for those that a fate on either side has ended."""
    if not character.grudges or character.state.fate not in _CAN_BEAR_GRUDGES:
        return []
    return [grudge for grudge in character.grudges if _is_still_there(campaign, grudge.against)]


def _is_still_there(campaign: Campaign, id: str) -> bool:
    enemy = campaign.subjects.get(id)
    if not isinstance(enemy, ChaosCharacter) or not enemy.present:
        return False
    return enemy.state.fate in _CAN_BEAR_GRUDGES


def without_grudges(character: ChaosCharacter, against: Collection[str]) -> ChaosCharacter:
    kept = tuple(grudge for grudge in character.grudges if grudge.against not in against)
    return evolve(character, grudges=kept)


def take_up_grudge(
    champion: CharacterWriter, enemies: Sequence[CharacterWriter], reason: str, cause: int
) -> None:
    """Gives him a grudge against each enemy who has none yet. `reason` follows "for"."""
    held = champion.character.grudges
    known = {grudge.against for grudge in held}
    new = [
        enemy
        for enemy in enemies
        if enemy.id not in known and enemy.state.fate in _CAN_BEAR_GRUDGES
    ]
    if not new:
        return
    added = (Grudge(enemy.id, reason) for enemy in new)
    champion.revise(evolve(champion.character, grudges=(*held, *added)))
    names = listed([enemy.name for enemy in new])
    champion.write(GRUDGE, cause, note=f"Bears a grudge against {names}, for {reason}.")


def settle_grudge(champion: CharacterWriter, enemy: CharacterWriter, cause: int) -> None:
    if any(grudge.against == enemy.id for grudge in champion.character.grudges):
        champion.revise(without_grudges(champion.character, [enemy.id]))
        champion.write(GRUDGE, cause, note=f"The grudge against {enemy.name} is settled.")


def resent_defeat(
    fighters: Sequence[CharacterWriter], sides: Sequence[Side], place: str, cause: int
) -> None:
    """Has each beaten champion, or the heir of a slain one, resent those who beat him.

    They are the player characters on the winning side, and the champions who led it.
    """
    winning_ids = {id for side in sides if side.won for id in side.subjects}
    beaten_ids = {id for side in sides if not side.won for id in side.subjects}
    leaders = [fighter for fighter in fighters if fighter.leader is None]
    winners = [
        leader
        for leader in leaders
        if leader.id in winning_ids and (leader.is_champion or leader.character.is_player)
    ]
    where = f" at {place}" if place else ""
    for loser in leaders:
        if loser.id not in beaten_ids or not loser.is_champion:
            continue
        if loser.state.fate in _CAN_BEAR_GRUDGES:
            reason = f"the defeat{where}" if place else "a defeat"
            take_up_grudge(loser, winners, reason, cause)
        elif heir := _heir_in_draft(loser):
            take_up_grudge(heir, winners, f"the fall of {loser.name}{where}", cause)


def _heir_in_draft(fallen: CharacterWriter) -> CharacterWriter | None:
    """Returns the living champion who has succeeded him in this draft, if any has."""
    for writer in fallen.draft.writers.values():
        if not isinstance(writer, CharacterWriter):
            continue
        if writer.state.succeeded == fallen.id and writer.state.fate is None:
            return writer
    return None


def are_old_enemies(library: Library, first: God, second: God) -> bool:
    """Returns whether either god has a deed that rewards killing the other's followers."""
    return _hates(library, first, second) or _hates(library, second, first)


def _hates(library: Library, god: God, other: God) -> bool:
    # A god from an older campaign does not say whom its deeds need killed, but the tables' does.
    current = library.find_entry(god.ref, God) or god
    return any(deed.victims_god == other.id for deed in current.deeds if deed.victims_god)
