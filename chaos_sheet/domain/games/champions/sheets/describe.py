"""A character's whole sheet, and which parts of it go where."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.sheets import (
    lists,
    looks,
    retinue,
    rumours,
    sections,
    ties,
    titles,
    topics,
)
from chaos_sheet.domain.sheets.blocks import Section, Sheet, SheetPurpose


def describe(campaign: Campaign, id: str, use: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
    character = campaign.get(id, ChaosCharacter)
    followers = [campaign.get(follower.id, ChaosCharacter) for follower in campaign.all_under(id)]
    followers = [each for each in followers if each.state.fate is not Fate.DEAD]
    return _sheet(campaign, character, followers, use)


def _sheet(
    campaign: Campaign,
    character: ChaosCharacter,
    followers: Sequence[ChaosCharacter],
    use: SheetPurpose,
) -> Sheet:
    title = titles.counted_name(character)
    colour = character.god.colour
    sigil = titles.sigil(character)
    if use is SheetPurpose.PLAYERS:
        rank = titles.rank(character) if character.is_champion else ""
        known = (
            _looks(character),
            _known(character),
            rumours.company(followers),
            rumours.battles(campaign, character),
        )
        return Sheet(title, rank, colour, sigil, (), tuple(filter(None, known)))
    return Sheet(
        title,
        titles.subtitle(campaign, character),
        colour,
        sigil,
        titles.tallies(campaign, character),
        tuple(filter(None, _for_the_gm(campaign, character, followers, use))),
        tuple(_sheet(campaign, each, (), use) for each in followers if use is SheetPurpose.CARD),
    )


def _for_the_gm(
    campaign: Campaign,
    character: ChaosCharacter,
    followers: Sequence[ChaosCharacter],
    use: SheetPurpose,
) -> Iterator[Section | None]:
    state = character.state
    if use in SheetPurpose.PAGES:
        yield _looks(character)
    yield from (
        sections.profile(state),
        sections.boxes(state),
        sections.attacks(state),
        sections.armour(state),
        sections.listed("psychology", "Psychology", lists.psychology(state)),
        sections.listed("gifts", "Gifts", lists.gifts(state)),
        sections.listed("attributes", "Attributes", lists.attributes(state)),
        sections.listed("special", "Special rules", lists.special_rules(state)),
        sections.magic(character),
        sections.skills(state),
        sections.trappings(state),
    )
    if use in SheetPurpose.PAGES:
        yield ties.ties(campaign, character)
    # A stat block is made to be pasted where others read it.
    if use is not SheetPurpose.STAT_BLOCK:
        yield _known(character)
        yield sections.notes("notes", "Secret notes", character.notes, topics.SECRET)
    # A game night has the deeds and the followers' rules at the back.
    if use is SheetPurpose.SHEET:
        yield sections.deeds(character, house_rules(campaign).rewards_a_battle)
    if use in SheetPurpose.PAGES:
        yield retinue.retinue(campaign, character, followers)
    if use is SheetPurpose.SHEET:
        yield retinue.retinue_rules(followers)


def _looks(character: ChaosCharacter) -> Section | None:
    return sections.notes("looks", "", looks.description(character), topics.LOOKS, wide=True)


def _known(character: ChaosCharacter) -> Section | None:
    return sections.notes("public-notes", "Known of him", character.public_notes, topics.KNOWN)
