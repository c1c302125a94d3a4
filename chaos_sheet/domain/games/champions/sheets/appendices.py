"""The appendices printed for a game night: a glossary, the deeds and the tables."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.princes_table import gifts_table
from chaos_sheet.domain.games.champions.sheets import retinue, sections, topics
from chaos_sheet.domain.games.champions.sheets.fight_sheet import combatants, critical_charts
from chaos_sheet.domain.sheets.blocks import Figure, Grid, Paragraph, Rule, RuleList, Section, Sheet
from chaos_sheet.domain.sheets.sigil import sigil_for
from chaos_sheet.domain.sheets.tables import table_section
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.profile import format_number
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import RuleError, Table

_CHAMPIONS_PER_CHECKLIST = 4
_BOXES_PER_DEED = 4


def appendices(campaign: Campaign, library: Library, ids: Sequence[str]) -> list[Sheet]:
    """Returns the appendices for these characters and their living followers."""
    by_id = {leader_id: campaign.get(leader_id, ChaosCharacter) for leader_id in ids}
    for leader_id in ids:
        for follower in retinue.living_followers(campaign, leader_id):
            by_id[follower.id] = follower
    champions = [character for character in by_id.values() if character.can_be_rewarded]
    # The fight sheet only names the rules of those on it, whose own sheets may not be printed.
    for id in combatants(campaign, ids):
        by_id[id] = campaign.get(id, ChaosCharacter)
    everyone = list(by_id.values())
    after_battle = (*_checklists(campaign, champions), *_tables(campaign, library, champions))
    return [
        _sheet("Glossary", "The rules that tonight's warbands use", (_glossary(everyone),)),
        _sheet("Criticals", "What a blow past 0 W does", tuple(critical_charts(library))),
        _sheet("After the battle", "Deeds to tick as they happen", after_battle),
    ]


def _sheet(title: str, subtitle: str, parts: tuple[Section, ...]) -> Sheet:
    return Sheet(title, subtitle, None, sigil_for(title), (), parts)


def _glossary(everyone: Sequence[ChaosCharacter]) -> Section:
    """Returns everyone's rules, and the skills that a champion's sheet gives by name alone."""
    skills = set()
    for character in everyone:
        if not character.is_champion:
            continue
        for skill in character.state.of_kind(Kind.SKILL):
            if skill.text and not skill.tagged(Tag.COMBAT):
                skills.add(Rule(skill.name, skill.text))
    rules = [*retinue.glossary(everyone), *skills]
    rules.sort(key=lambda rule: (rule.name.casefold(), rule.text))
    blocks = (RuleList(tuple(rules)),) if rules else ()
    return Section("glossary", "", blocks, topic=topics.GLOSSARY)


def _checklists(campaign: Campaign, champions: Sequence[ChaosCharacter]) -> Iterator[Section]:
    """Yields checklists of deeds. Champions of the same god share one, a few at a time."""
    most_rewards = house_rules(campaign).rewards_a_battle
    by_god: dict[object, list[ChaosCharacter]] = {}
    for champion in champions:
        god = champion.god
        by_god.setdefault((god.name, god.deeds, god.taboos), []).append(champion)
    for servants in by_god.values():
        god = servants[0].god
        for start in range(0, len(servants), _CHAMPIONS_PER_CHECKLIST):
            grid = _checklist_grid(god, servants[start : start + _CHAMPIONS_PER_CHECKLIST])
            blocks = (grid, sections.deed_limits(god, most_rewards))
            yield Section("deeds", f"Deeds for {god.name}", blocks, wide=True, topic=topics.DEEDS)


def _checklist_grid(god: God, champions: Sequence[ChaosCharacter]) -> Grid:
    """Returns a row for each deed and taboo, with a column of tick boxes for each champion."""
    # A victory or a taboo counts only once in a battle.
    box_counts = [1 if deed.victory else _BOXES_PER_DEED for deed in god.deeds]
    box_counts += [1 for _ in god.taboos]
    rows = []
    for deed_row, box_count in zip(sections.deed_rows(god), box_counts, strict=True):
        boxes = [Figure("", boxes=box_count) for _ in champions]
        rows.append((*deed_row, *boxes))
    in_hand = [Figure(format_number(champion.state.partial_reward)) for champion in champions]
    rows.append((Figure("Already in hand"), Figure(""), *in_hand))
    names = [champion.name for champion in champions]
    return Grid(("Deed", "Rewards", *names), tuple(rows))


def _tables(
    campaign: Campaign, library: Library, champions: Sequence[ChaosCharacter]
) -> Iterator[Section]:
    """Yields each table that these champions may roll on after a battle, once."""
    if not champions:
        return
    found: dict[str, Section] = {}
    for look_up in _table_lookups(campaign, library, champions):
        try:
            if table := look_up():
                topic = topics.ATTRIBUTES if table.id == table_ids.ATTRIBUTES else topics.TABLES
                found[table.id] = table_section(table, topic)
        except RuleError as error:
            # A campaign outlives its tables, and must still print.
            blocks = (Paragraph(str(error)),)
            found[str(error)] = Section("", "A table is missing", blocks, topic=topics.TABLES)
    yield from found.values()


def _table_lookups(
    campaign: Campaign, library: Library, champions: Sequence[ChaosCharacter]
) -> Iterator[Callable[[], Table | None]]:
    """Yields a function that fetches each table, so that each can fail by itself."""
    yield partial(library.table, table_ids.REWARDS)
    for champion in champions:
        yield partial(gifts_table, library, campaign, champion.god, champion.state.sponsor)
    if not all(champion.loner for champion in champions):
        yield partial(library.table, table_ids.RETINUE_CHECK)
        yield partial(library.table, table_ids.RETINUE)
        if house_rules(campaign).follower_rewards:
            yield partial(library.table, table_ids.FOLLOWER_REWARDS)
    yield partial(library.table, table_ids.ATTRIBUTES)
