"""A character's whole sheet, and which parts of it go where."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.sheets import (
    card_rules,
    lists,
    looks,
    retinue,
    rumours,
    sections,
    story,
    ties,
    titles,
    topics,
)
from chaos_sheet.domain.sheets.blocks import Section, Sheet, SheetPurpose


def describe(campaign: Campaign, id: str, purpose: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
    """Returns a character's sheet, with the sections that suit its purpose."""
    character = campaign.get(id, ChaosCharacter)
    return _sheet(campaign, character, retinue.living_followers(campaign, id), purpose)


def top_of_sheet(campaign: Campaign, character: ChaosCharacter) -> Sheet:
    """Returns his sheet with only the sections that the window shows above his story."""
    top_sections = (_injuries(character), sections.attacks(character.state))
    return Sheet(
        titles.counted_name(character),
        titles.subtitle(campaign, character),
        character.god.colour,
        titles.sigil(character),
        (),
        tuple(filter(None, top_sections)),
    )


def without_retinue(campaign: Campaign, character: ChaosCharacter) -> Sheet:
    return _sheet(campaign, character, (), SheetPurpose.SHEET)


def _sheet(
    campaign: Campaign,
    character: ChaosCharacter,
    followers: Sequence[ChaosCharacter],
    purpose: SheetPurpose,
) -> Sheet:
    title = titles.counted_name(character)
    colour = character.god.colour
    sigil = titles.sigil(character)
    if purpose is SheetPurpose.PLAYERS:
        rank = titles.rank(character) if character.is_champion else ""
        public_sections = (
            _looks(character),
            story.for_the_players(campaign, character),
            _public_notes(character),
            rumours.company(followers),
            rumours.battles(campaign, character),
        )
        return Sheet(title, rank, colour, sigil, (), tuple(filter(None, public_sections)))
    gm_sections = tuple(filter(None, _for_the_gm(campaign, character, followers, purpose)))
    follower_cards = []
    if purpose is SheetPurpose.CARD:
        follower_cards = [_sheet(campaign, follower, (), purpose) for follower in followers]
    return Sheet(
        title,
        titles.subtitle(campaign, character),
        colour,
        sigil,
        titles.tallies(campaign, character),
        gm_sections,
        tuple(follower_cards),
    )


def _for_the_gm(
    campaign: Campaign,
    character: ChaosCharacter,
    followers: Sequence[ChaosCharacter],
    purpose: SheetPurpose,
) -> Iterator[Section | None]:
    """Yields the sections of the GM's copy in order, with None for each that is empty."""
    state = character.state
    if purpose in SheetPurpose.PAGES:
        yield _looks(character)
    yield from (
        sections.profile(state),
        sections.boxes(state),
        sections.attacks(state),
        sections.armour(state),
        _injuries(character),
        sections.rule_list("psychology", "Psychology", lists.psychology(state)),
    )
    # After his attacks, so that no story is long enough to push them off the first page.
    if purpose in SheetPurpose.PAGES:
        yield story.for_the_gm(campaign, character)
    rewards = (
        sections.rule_list("gifts", "Gifts", lists.gifts(state)),
        sections.rule_list("attributes", "Attributes", lists.attributes(state)),
    )
    special = sections.rule_list("special", "Special rules", lists.special_rules(state))
    learned = (sections.magic(character), sections.skills(state))
    if purpose is SheetPurpose.CARD:
        for section in (special, *rewards, *learned):
            yield card_rules.for_a_card(state, section)
        yield sections.trappings_in_use(state)
    else:
        yield from (*rewards, special, *learned, sections.trappings(state))
    if purpose in SheetPurpose.PAGES:
        yield ties.ties(campaign, character)
    # A stat block is made to be pasted where others read it.
    if purpose is not SheetPurpose.STAT_BLOCK:
        yield _public_notes(character)
        yield sections.notes("notes", "Secret notes", character.notes, topics.SECRET)
    # A game night has the deeds and the followers' rules at the back.
    if purpose is SheetPurpose.SHEET:
        yield sections.deeds(character, house_rules(campaign).rewards_a_battle)
    if purpose in SheetPurpose.PAGES:
        yield retinue.retinue(campaign, character, followers)
    if purpose is SheetPurpose.SHEET:
        yield retinue.retinue_rules(followers)


def _injuries(character: ChaosCharacter) -> Section | None:
    return sections.rule_list("injuries", "Injuries", lists.injuries(character.state))


def _looks(character: ChaosCharacter) -> Section | None:
    return sections.notes("looks", "", looks.description(character), topics.LOOKS, wide=True)


def _public_notes(character: ChaosCharacter) -> Section | None:
    return sections.notes("public-notes", topics.KNOWN, character.public_notes, topics.KNOWN)
