"""What a character is called, and what he is."""

from zlib import crc32

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.domain.wfrp.profile import write_number

OPENING_REWARDS = 2
"""The first attribute and the mark."""
_RANKS = {
    None: "Champion",
    Fate.DAEMON_PRINCE: "Daemon Prince",
    Fate.SPAWN: "Spawn",
    Fate.SKELETON: "Skeleton Champion",
    Fate.DEAD: "Dead champion",
}
_ROLES = {
    Role.MOUNT: "Mount",
    Role.BEAST: "Beast",
    Role.FAMILIAR: "Familiar",
    Role.WERE_FORM: "Were-form",
}
_VERDICTS = {
    None: "he serves on",
    Fate.DAEMON_PRINCE: "he becomes a Daemon Prince",
    Fate.SPAWN: "he becomes Spawn",
}


def listing(campaign: Campaign, id: str) -> Listing:
    character = campaign.get(id, ChaosCharacter)
    return Listing(counted_name(character), rank(character), character.god.colour, sigil(character))


def species(character: ChaosCharacter, count: int) -> str:
    creature = character.creature
    return character.calling or (creature.plural if count != 1 else "") or creature.name


def kind_of(character: ChaosCharacter, count: int) -> str:
    """Such as "7 Beastmen", or "Chaos Sorcerer"."""
    return species(character, count) if count == 1 else f"{count} {species(character, count)}"


def counted_name(character: ChaosCharacter) -> str:
    count = character.state.count
    name = character.full_name
    if name in (character.creature.name, character.creature.plural):
        return kind_of(character, count)
    is_unit = character.role is Role.FOLLOWER and not character.is_champion
    return name if count == 1 or is_unit else f"{name} ×{count}"


def sigil(character: ChaosCharacter) -> Sigil:
    rays = gods_sigil(character.god).rays
    return Sigil(character.seed, rays, character.state.attributes, character.portrait)


def gods_sigil(god: God) -> Sigil:
    return Sigil(crc32(god.id.encode()), min(max(god.number or 8, 3), 24), 0)


def rank(character: ChaosCharacter) -> str:
    state = character.state
    fate = state.fate
    kind = kind_of(character, state.count)
    if character.is_champion:
        serving = fate is None and character.owner is not None and character.calling
        return f"{serving or _RANKS[fate]} of {character.god.name}"
    if fate is Fate.SPAWN and character.role is not Role.WERE_FORM:
        once = with_article(kind) if state.count == 1 else kind
        return f"{'Wild ' * state.held[table_ids.WILD]}Spawn, once {once}"
    role = _ROLES.get(character.role)
    return (
        kind if role is None else role if state.count == 1 else f"{state.count} {role.lower()}s"
    ) + ("" if fate is None else f", now {_RANKS[fate]}")


def subtitle(campaign: Campaign, character: ChaosCharacter) -> str:
    if leader := campaign.subjects.get(character.owner or ""):
        return f"{rank(character)}, in the train of {leader.name}"
    once = f"{character.creature.name} {character.career}".strip()
    return f"{rank(character)}, once {with_article(once)}"


def tallies(campaign: Campaign, character: ChaosCharacter) -> tuple[str, ...]:
    state = character.state
    counts = f"Gifts {state.gifts} · Attributes {state.attributes}"
    if not character.is_champion:
        return (counts,)
    return tuple(filter(None, (f"{rewards(character)} · {counts}", forecast(campaign, character))))


def rewards(character: ChaosCharacter) -> str:
    state = character.state
    opening = min(state.rewards, OPENING_REWARDS)
    held = f", {write_number(state.held_part)} in hand" if state.held_part else ""
    return f"Rewards {opening} + {state.rewards - opening}{held}"


def forecast(campaign: Campaign, character: ChaosCharacter) -> str:
    if character.state.fate is Fate.SKELETON:
        return f"Crumbles on day {(character.fate_day or 0) + campaign.year + 1}"
    if not character.can_be_rewarded:
        return ""
    return f"Next Eye of God: {_VERDICTS[house_rules(campaign).verdict(character.state)]}"


def with_article(words: str) -> str:
    return f"{'an' if words[:1].upper() in 'AEIOU' else 'a'} {words}"
