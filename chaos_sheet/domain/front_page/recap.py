"""The players' recap. It is built only from what is public, so there is nothing to filter out."""

from collections.abc import Iterable

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry
from chaos_sheet.domain.front_page.describe import game_pages
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.entry_sentences import entry_sentences
from chaos_sheet.domain.sheets.blocks import Paragraph, Rule, RuleList, Section, Sheet
from chaos_sheet.domain.sheets.notes import on_one_line
from chaos_sheet.domain.sheets.sigil import sigil_for

_MOST_BATTLES = 5
_MOST_RUMOURS = 6


def recap(campaign: Campaign) -> Sheet:
    """Returns the handout that reminds the players of what they know."""
    games = game_pages(campaign).values()
    battles = [record for record in campaign.records if _players_fought(campaign, record)]
    battles.sort(key=lambda battle: (battle.day, battle.seq))
    battle_rules = (_battle(campaign, battle) for battle in battles[-_MOST_BATTLES:])
    known = (rule for game in games for rule in game.common_knowledge(campaign))
    places = (Rule(place.title, on_one_line(place.text)) for place in campaign.world.places)
    sections = (
        _rule_section("Battles fought", battle_rules),
        _rule_section("Known of the enemy", known),
        _rumours(campaign, "Rumours already heard", told=True),
        _rumours(campaign, "The latest rumours", told=False),
        _rule_section("Places", places),
    )
    name = campaign.name or "The campaign"
    subtitle = f"Players' recap: the story up to {campaign.calendar.date(campaign.day)}"
    return Sheet(name, subtitle, None, sigil_for(name), (), tuple(filter(None, sections)))


def _players_fought(campaign: Campaign, record: ChronicleEntry) -> bool:
    if record.off_screen or not record.sides:
        return False
    fighters = [campaign.subjects[id] for id in record.mentioned if id in campaign.subjects]
    if not fighters:
        return False
    return game_of(fighters[0]).sheets.front_page.players_fought(campaign, record)


def _battle(campaign: Campaign, battle: ChronicleEntry) -> Rule:
    """Returns who fought and who won, without the GM's notes."""
    sentences = entry_sentences(campaign, battle)
    public = " ".join(sentence.text for sentence in sentences if not sentence.secret)
    return Rule(campaign.format_day(battle.day), public)


def _rumours(campaign: Campaign, title: str, told: bool) -> Section | None:
    texts = [rumour.text for rumour in campaign.world.rumours if rumour.told is told]
    paragraphs = tuple(Paragraph(text) for text in texts[-_MOST_RUMOURS:])
    return Section("rumours", title, paragraphs, topic=title) if paragraphs else None


def _rule_section(title: str, rules: Iterable[Rule]) -> Section | None:
    rule_list = RuleList(tuple(rules))
    return Section("recap", title, (rule_list,), topic=title) if rule_list.rules else None
