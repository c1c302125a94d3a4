"""What a game night needs beside the sheets: a glossary, the deeds and the tables."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.princes_table import gifts_table
from chaos_sheet.domain.games.champions.sheets import retinue, sections, topics
from chaos_sheet.domain.sheets.blocks import Figure, Grid, Paragraph, Rule, RuleList, Section, Sheet
from chaos_sheet.domain.sheets.sigil import sigil_for
from chaos_sheet.domain.sheets.tables import table_section
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.profile import write_number
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import RuleError, Table

_SIDE_BY_SIDE = 4
_BOXES = 4


def appendices(campaign: Campaign, library: Library, ids: Sequence[str]) -> list[Sheet]:
    heads = [campaign.get(id, ChaosCharacter) for id in ids]
    followers = [
        campaign.get(each.id, ChaosCharacter) for id in ids for each in campaign.all_under(id)
    ]
    living = [each for each in followers if each.state.fate is not Fate.DEAD]
    everyone = list({each.id: each for each in (*heads, *living)}.values())
    rewarded = [each for each in everyone if each.can_be_rewarded]
    after = (*_checklists(campaign, rewarded), *_tables(campaign, library, rewarded))
    return [
        _sheet("Glossary", "The rules that tonight's warbands use", (_glossary(everyone),)),
        _sheet(
            "After the battle", "Deeds to tick as they happen, and what to roll for them", after
        ),
    ]


def _sheet(title: str, subtitle: str, parts: tuple[Section, ...]) -> Sheet:
    return Sheet(title, subtitle, None, sigil_for(title), (), parts)


def _glossary(everyone: Sequence[ChaosCharacter]) -> Section:
    """A champion's sheet gives some skills by name alone."""
    skills = (s for each in everyone if each.is_champion for s in each.state.of_kind(Kind.SKILL))
    named = {Rule(s.name, s.text) for s in skills if s.text and not s.tagged(Tag.COMBAT)}
    rules = sorted([*retinue.glossary(everyone), *named], key=lambda rule: rule.line.casefold())
    return Section("glossary", "", (RuleList(tuple(rules)),) * bool(rules), topic=topics.GLOSSARY)


def _checklists(campaign: Campaign, champions: Sequence[ChaosCharacter]) -> Iterator[Section]:
    most = house_rules(campaign).rewards_a_battle
    served: dict[object, list[ChaosCharacter]] = {}
    for each in champions:
        served.setdefault((each.god.name, each.god.deeds, each.god.taboos), []).append(each)
    for servants in served.values():
        god = servants[0].god
        once = [deed.victory for deed in god.deeds] + [True] * len(god.taboos)
        for start in range(0, len(servants), _SIDE_BY_SIDE):
            some = servants[start : start + _SIDE_BY_SIDE]
            rows = [
                (*row, *[Figure("", boxes=1 if single else _BOXES)] * len(some))
                for row, single in zip(sections.deed_rows(god), once, strict=True)
            ]
            held = (Figure(write_number(each.state.held_part)) for each in some)
            rows.append((Figure("Already in hand"), Figure(""), *held))
            grid = Grid(("Deed", "Rewards", *(each.name for each in some)), tuple(rows))
            blocks = grid, sections.deed_limits(god, most)
            yield Section("deeds", f"Deeds for {god.name}", blocks, wide=True, topic=topics.DEEDS)


def _tables(
    campaign: Campaign, library: Library, champions: Sequence[ChaosCharacter]
) -> Iterator[Section]:
    wanted: list[Callable[[], Table | None]] = [partial(library.table, table_ids.REWARDS)]
    wanted += (partial(gifts_table, library, campaign, c.god, c.state.sponsor) for c in champions)
    ids = []
    if not all(each.loner for each in champions):
        ids += [table_ids.RETINUE_CHECK, table_ids.RETINUE]
        ids += [table_ids.FOLLOWER_REWARDS] * house_rules(campaign).follower_rewards
    wanted += (partial(library.table, id) for id in (*ids, table_ids.ATTRIBUTES))
    found: dict[str, Section] = {}
    for find in wanted if champions else ():
        try:
            if table := find():
                topic = topics.ATTRIBUTES if table.id == table_ids.ATTRIBUTES else topics.TABLES
                found[table.id] = table_section(table, topic)
        except RuleError as error:
            # A campaign outlives its tables, and must still print.
            blocks = (Paragraph(str(error)),)
            found[str(error)] = Section("", "A table is missing", blocks, topic=topics.TABLES)
    yield from found.values()
