"""What a character is called, and what he is."""

from zlib import crc32

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.entries import God
from chaos_sheet.domain.champions.eye import verdict
from chaos_sheet.domain.champions.rules.rewards import OPENING_REWARDS
from chaos_sheet.domain.champions.terms import Fate, Role
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.sigil import Sigil

_RANKS = {
    None: "Champion",
    Fate.DAEMON_PRINCE: "Daemon Prince",
    Fate.SPAWN: "Spawn",
    Fate.DEAD: "Dead champion",
}
_ROLES = {
    Role.MOUNT: "Mount",
    Role.BEAST: "Beast",
    Role.SPAWN: "Spawn",
    Role.FAMILIAR: "Familiar",
    Role.WERE_FORM: "Were-form",
}
_VERDICTS = {
    None: "he serves on",
    Fate.DAEMON_PRINCE: "he becomes a Daemon Prince",
    Fate.SPAWN: "he becomes Spawn",
}


def listing(campaign: Campaign, id: str) -> Listing:
    character = campaign.get(id, Character)
    return Listing(counted_name(character), rank(character), character.god.colour, sigil(character))


def counted_name(character: Character) -> str:
    count, name = character.standing.count, character.full_name
    if count == 1:
        return name
    return f"{count} {name}" if name == character.creature.plural else f"{name} ×{count}"


def sigil(character: Character) -> Sigil:
    return Sigil(character.seed, gods_sigil(character.god).rays, character.standing.attributes)


def gods_sigil(god: God) -> Sigil:
    return Sigil(crc32(god.id.encode()), min(max(god.number or 8, 3), 24), 0)


def rank(character: Character) -> str:
    fate = character.standing.fate
    if character.role is Role.CHAMPION:
        return f"{_RANKS[fate]} of {character.god.name}"
    if character.role is Role.SPAWN:
        return f"Spawn, once {_with_article(character.creature.name)}"
    return _ROLES[character.role] + ("" if fate is None else f", now {_RANKS[fate]}")


def subtitle(campaign: Campaign, character: Character) -> str:
    if character.owner is not None:
        leader = campaign.get(character.owner, Character)
        return f"{rank(character)}, in the train of {leader.name}"
    once = f"{character.creature.name} {character.career}".strip()
    return f"{rank(character)}, once {_with_article(once)}"


def tallies(character: Character) -> tuple[str, ...]:
    standing = character.standing
    if character.role is not Role.CHAMPION:
        return (f"Attributes {standing.attributes}",)
    counts = f"{rewards(character)} · Gifts {standing.gifts} · Attributes {standing.attributes}"
    return (counts, forecast(character)) if can_be_rewarded(character) else (counts,)


def rewards(character: Character) -> str:
    opening = min(character.standing.rewards, OPENING_REWARDS)
    return f"Rewards {opening} + {character.standing.rewards - opening}"


def forecast(character: Character) -> str:
    return f"Next Eye of God: {_VERDICTS[verdict(character.standing)]}"


def can_be_rewarded(character: Character) -> bool:
    return character.role is Role.CHAMPION and character.standing.fate is None


def _with_article(words: str) -> str:
    return f"{'an' if words[:1].upper() in 'AEIOU' else 'a'} {words}"
