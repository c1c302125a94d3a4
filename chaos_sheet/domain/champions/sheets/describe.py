"""A character's whole sheet."""

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.house_rules import house_rules
from chaos_sheet.domain.champions.sheets import (
    lists,
    looks,
    retinue,
    rumours,
    sections,
    ties,
    titles,
    topics,
)
from chaos_sheet.domain.champions.terms import Fate
from chaos_sheet.domain.sheet import Sheet, Use


def describe(campaign: Campaign, id: str) -> Sheet:
    character = campaign.get(id, Character)
    standing = character.standing
    followers = [campaign.get(follower.id, Character) for follower in campaign.all_under(id)]
    followers = [each for each in followers if each.standing.fate is not Fate.DEAD]
    seen = looks.description(character)
    found = (
        sections.notes("looks", "", seen, Use.PAGES | Use.PLAYERS, topics.LOOKS, wide=True),
        sections.profile(standing),
        sections.boxes(standing),
        sections.attacks(standing),
        sections.armour(standing),
        sections.listed("psychology", "Psychology", lists.psychology(standing)),
        sections.listed("gifts", "Gifts", lists.gifts(standing)),
        sections.listed("attributes", "Attributes", lists.attributes(standing)),
        sections.listed("special", "Special rules", lists.special_rules(standing)),
        sections.magic(character),
        sections.skills(standing),
        sections.trappings(standing),
        ties.ties(campaign, character),
        sections.notes(
            "public-notes",
            "Known of him",
            character.public_notes,
            Use.PAPER | Use.PLAYERS,
            topics.KNOWN,
        ),
        sections.notes("notes", "Secret notes", character.notes, Use.PAPER, topics.SECRET),
        sections.deeds(character, house_rules(campaign).rewards_a_battle),
        rumours.company(followers),
        rumours.battles(campaign, character),
        retinue.retinue(campaign, character, followers),
        retinue.retinue_rules(followers),
    )
    return Sheet(
        titles.counted_name(character),
        titles.subtitle(campaign, character),
        character.god.colour,
        titles.sigil(character),
        titles.tallies(campaign, character),
        tuple(filter(None, found)),
        public_subtitle=titles.rank(character) if character.is_champion else "",
    )
