"""The names, ranks, sigils and tallies that head a character's sheet."""

import re
from zlib import crc32

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate, Person, Role
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.phrases import with_article
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.domain.wfrp.profile import format_number
from chaos_sheet.domain.words import count

OPENING_REWARDS = 2
"""The first attribute and the mark."""
_NUMERAL = re.compile(r"( [IVX\d]+)?")
"""What follows the kind in the name of a beast that is not the first of its kind."""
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
_PEOPLE = {Person.PLAYER: "Player character", Person.NPC: "NPC", None: ""}
_VERDICTS = {
    None: "he serves on",
    Fate.DAEMON_PRINCE: "he becomes a Daemon Prince",
    Fate.SPAWN: "he becomes Spawn",
}


def listing(campaign: Campaign, id: str) -> Listing:
    character = campaign.get(id, ChaosCharacter)
    title = counted_name(character)
    short_title = title.replace(character.full_name, character.name, 1)
    return Listing(title, rank(character), character.god.colour, sigil(character), short_title)


def species(character: ChaosCharacter, count: int) -> str:
    """Returns his calling, or else his creature's name, in the plural unless `count` is 1."""
    if character.calling:
        return character.calling
    creature = character.creature
    if count != 1 and creature.plural:
        return creature.plural
    return creature.name


def kind_of(character: ChaosCharacter, count: int) -> str:
    """Returns his species with any number, such as "7 Beastmen" or "Chaos Sorcerer"."""
    return species(character, count) if count == 1 else f"{count} {species(character, count)}"


def counted_name(character: ChaosCharacter) -> str:
    """Returns his name, with the number of creatures unless it is one or a named unit."""
    count = character.state.count
    name = character.full_name
    for kind in (character.creature.plural, character.creature.name):
        numeral = name.removeprefix(kind)
        if kind and numeral != name and _NUMERAL.fullmatch(numeral):
            return kind_of(character, count) + numeral
    is_unit = character.role is Role.FOLLOWER and not character.is_champion
    return name if count == 1 or is_unit else f"{name} ×{count}"


def sigil(character: ChaosCharacter) -> Sigil:
    rays = 0 if character.is_person else gods_sigil(character.god).rays
    return Sigil(character.seed, rays, character.state.attributes, character.portrait)


def gods_sigil(god: God) -> Sigil:
    """Returns a god's sigil, which has his number of rays, kept between 3 and 24."""
    rays = min(max(god.number or 8, 3), 24)
    return Sigil(crc32(god.id.encode()), rays, 0)


def rank(character: ChaosCharacter) -> str:
    """Returns what he is now, such as "Champion of Khorne", "3 mounts" or "7 Beastmen"."""
    state = character.state
    fate = state.fate
    if character.is_champion:
        serves_another = fate is None and character.owner is not None
        title = character.calling if serves_another and character.calling else _RANKS[fate]
        return f"{title} of {character.god.name}"

    kind = kind_of(character, state.count)
    if character.is_person and fate is not Fate.SPAWN:
        title = _PEOPLE[character.person] if state.count == 1 else kind
        return f"{title}, dead" if fate is Fate.DEAD else title
    if fate is Fate.SPAWN and character.role is not Role.WERE_FORM:
        spawn = "Wild Spawn" if state.held[table_ids.WILD] else "Spawn"
        if state.count == 1:
            return f"{spawn}, once {with_article(kind)}"
        return f"{state.count} {spawn}, once {species(character, state.count)}"

    role = _ROLES.get(character.role)
    if role is None:
        title = kind
    elif state.count == 1:
        title = role
    else:
        title = f"{state.count} {role.lower()}s"
    if fate is not None:
        title += f", now {_RANKS[fate]}"
    return title


def subtitle(campaign: Campaign, character: ChaosCharacter) -> str:
    if leader := campaign.subjects.get(character.owner or ""):
        return f"{rank(character)}, in the train of {leader.name}"
    # Human goes without saying.
    is_human = character.creature.id == "human"
    race = "" if is_human and character.former_life else character.creature.name
    origin = f"{race} {character.former_life}".strip()
    if character.is_person:
        is_unit = character.state.count > 1
        return rank(character) if is_unit else f"{rank(character)}, {with_article(origin)}"
    return f"{rank(character)}, once {with_article(origin)}"


def tallies(campaign: Campaign, character: ChaosCharacter) -> tuple[str, ...]:
    """Returns the lines that count his rewards, gifts and attributes, and foretell his fate."""
    state = character.state
    counts = f"Gifts {state.gifts} · Attributes {state.attributes}"
    if character.is_person:
        return ()
    if not character.is_champion:
        return (counts,)
    lines = [f"{rewards(character)} · {counts}"]
    if outlook := forecast(campaign, character):
        lines.append(outlook)
    return tuple(lines)


def rewards(character: ChaosCharacter) -> str:
    """Returns how many rewards he has had after the opening pair, and any part that he holds."""
    state = character.state
    since = state.rewards - OPENING_REWARDS
    words = f"{count(since, 'reward')} since the mark" if since > 0 else "Newly marked"
    if state.partial_reward:
        words += f", and {format_number(state.partial_reward)} in hand"
    return words


def forecast(campaign: Campaign, character: ChaosCharacter) -> str:
    """Returns the next Eye of God's verdict, or the day that a skeleton crumbles, if either."""
    if character.state.fate is Fate.SKELETON:
        day = (character.fate_day or 0) + campaign.year + 1
        return f"Crumbles on {campaign.calendar.date(day)}"
    if not character.can_be_rewarded:
        return ""
    verdict = house_rules(campaign).verdict(character.state)
    return f"Next Eye of God: {character.pronouns.reword(_VERDICTS[verdict])}"
