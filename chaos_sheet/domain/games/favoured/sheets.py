"""A series' one-page play aid, its cards, and its JSON export."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.games.favoured import effects as fx
from chaos_sheet.domain.games.favoured.cards import hero_card, table_card
from chaos_sheet.domain.games.favoured.duellists import guardian_duellist
from chaos_sheet.domain.games.favoured.eye import eye_text
from chaos_sheet.domain.games.favoured.forest_map import forest_map
from chaos_sheet.domain.games.favoured.rules import DRAW, MINOR
from chaos_sheet.domain.games.favoured.series import (
    ITEM_POINTS,
    MOST_ITEM_POINTS,
    TURNS,
    WOUND_POINTS,
    Aid,
    GameState,
    Hero,
    Series,
)
from chaos_sheet.domain.games.warbands.entries import Beast, Unit
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.sheets import roster
from chaos_sheet.domain.games.warbands.sheets.export import export_model
from chaos_sheet.domain.games.warbands.table_ids import SPECIAL_RULES
from chaos_sheet.domain.sheets.blocks import (
    BOXES,
    Figure,
    Grid,
    Member,
    Paragraph,
    Roster,
    Rule,
    RuleList,
    Section,
    Sheet,
    SheetPurpose,
    TickBoxes,
    Track,
    facts_of,
    notes_of,
)
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.domain.words import count, tally
from chaos_sheet.engine.tables import Row

COLOUR = "#2f5d3a"
_RULES = (
    Rule(
        "The armies", "About 1,500 points of marauders, hounds and warriors, with no magic items."
    ),
    Rule(
        "Searching",
        "In a wood with no enemy in it, toss a coin. On heads, face its guardian and then "
        "loot. Each wood is searched once.",
    ),
    Rule(
        "Items",
        f"At most {MOST_ITEM_POINTS} points a game. With that many, he must join "
        "the nearest combat.",
    ),
    Rule("Challenges", "He must challenge any unit champion, and rolls on the Eye if he wins."),
)
_MARGINS = (
    Rule(
        "Score",
        f"The usual victory points, +{ITEM_POINTS} an item claimed and +{WOUND_POINTS} a "
        "wound that he caused.",
    ),
    Rule(f"0–{DRAW}", "A draw. Both keep everything."),
    Rule(f"{DRAW + 1}–{MINOR}", "The loser loses each new Eye reward on a 1 or 2."),
    Rule(
        f"{MINOR + 1} or more",
        "The loser is Spawn. The victor rolls on the Eye, and may move it by 1.",
    ),
)


def listing(campaign: Campaign, id: str) -> Listing:
    series = campaign.get(id, Series)
    clash = series.clash
    when = "over" if clash.outcome else f"turn {clash.turn}"
    sigil = Sigil(series.seed, 8, clash.number - 1, series.portrait)
    return Listing(series.name, f"Favoured: game {clash.number}, {when}", COLOUR, sigil)


def describe(campaign: Campaign, id: str, use: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
    """Returns the series' sheet, with the sections that suit `use`."""
    series = campaign.get(id, Series)
    listed = listing(campaign, id)
    clash = series.clash
    subtitle = f"Favoured of the Gods, game {clash.number}"
    sheet = Sheet(listed.title, subtitle, COLOUR, listed.sigil, (), ())
    if use is SheetPurpose.PLAYERS:
        lines = [Rule(hero.name, f"{hero.fate_name or hero.body.name}.") for hero in clash.heroes]
        rivals = Section("heroes", "The rivals", (RuleList(tuple(lines)),))
        return evolve(sheet, sections=(*notes_of(series.public_notes, ""), rivals))
    heroes = Roster(roster.LABELS, tuple(_member(hero, clash) for hero in clash.heroes))
    sections = [Section("heroes", "", (heroes,), wide=True)]
    cards = []
    if use is SheetPurpose.CARD:
        tracks = (_turn_track(clash), Track("Woods searched", clash.woods, len(clash.searched)))
        sections.append(Section("boxes", "", (TickBoxes(tracks),), wide=True, topic=BOXES))
        sections.append(Section("guardians", "Guardians", (_guardians(series.aid),), wide=True))
        cards = [
            *(hero_card(sheet, hero, series.aid) for hero in clash.heroes),
            table_card(sheet, "Loot", _loot_rules(series.aid)),
            table_card(sheet, "Eye of the Gods", _eye_rules(series.aid)),
        ]
    elif use is not SheetPurpose.STAT_BLOCK:
        sections += _aid_sections(series.aid, clash)
    if use is not SheetPurpose.STAT_BLOCK:
        sections += notes_of(series.public_notes, series.notes)
    return evolve(
        sheet, standing=_status_lines(clash), sections=tuple(sections), followers=tuple(cards)
    )


def _status_lines(clash: GameState) -> tuple[str, ...]:
    if clash.outcome:
        return (clash.outcome,)
    lines = []
    if clash.searched:
        woods = ", ".join(map(str, sorted(clash.searched)))
        lines.append(f"Spent woods: {woods}")
    if challenge := clash.challenge:
        hero = clash.heroes[challenge.side]
        left = count(guardian_duellist(challenge).wounds_left, "wound")
        lines.append(f"{hero.name} faces the {challenge.guardian.name}, which has {left} left")
    return tuple(lines)


def export(campaign: Campaign, id: str) -> dict[str, Any]:
    """Returns the current state of the series as JSON data."""
    series = campaign.get(id, Series)
    clash = series.clash
    return {
        "name": series.name,
        "game": clash.number,
        "turn": clash.turn,
        "woods": clash.woods,
        "searched": list(clash.searched),
        "outcome": clash.outcome,
        "heroes": [_export_hero(hero, clash) for hero in clash.heroes],
        "public_notes": series.public_notes,
        "notes": series.notes,
    }


def _export_hero(hero: Hero, clash: GameState) -> dict[str, Any]:
    return {
        **export_model(hero.model, true_wounds=True),
        "rewards": [reward.rule.name for reward in hero.rewards],
        "wounds_left": hero.wounds_left,
        "wounds_caused": hero.wounds_caused,
        "bonus": hero.bonus(clash.number),
        "fate": hero.fate_name,
    }


def _facts(hero: Hero) -> tuple[Rule, ...]:
    """Returns the hero's mark, items, rewards and re-rolls, as facts."""
    return facts_of(
        ("Mark", hero.mark.name if hero.mark else ""),
        ("Items", ", ".join(find.item.name for find in hero.finds)),
        ("Rewards", tally(reward.rule.name for reward in hero.rewards)),
        ("Re-rolls", str(hero.rerolls or "")),
    )


def _member(hero: Hero, clash: GameState) -> Member:
    """Returns the hero's row in the roster."""
    model = hero.model
    if hero.fate:
        state = hero.fate_name
    elif hero.slain:
        state = "Slain"
    else:
        state = hero.body.name
    bonus_label = "Bonus" if clash.outcome else "Bonus so far"
    bonus = facts_of((bonus_label, str(hero.bonus(clash.number) or "")))
    wounded = facts_of(("Wounds left", str(hero.wounds_left or "") if hero.wounds_lost else ""))
    status = (Rule(state), *wounded, *roster.saves(model), *bonus)
    rules = tuple(Rule(boon.name, boon.text) for boon in model.boons if boon.home == SPECIAL_RULES)
    lines = tuple(line for line in (status, _facts(hero), rules) if line)
    figures = roster.figures(model, true_wounds=True)
    return Member("", hero.name, figures, lines, "", ())


def _aid_sections(aid: Aid, clash: GameState) -> Iterator[Section]:
    """Yields the play aid: tick boxes, the map, tables and rules."""
    yield Section("boxes", "", (_tick_boxes(clash),), topic=BOXES)
    # Like the boxes, it is for marking on paper. The window has a map that can be clicked.
    yield Section("map", "", (forest_map(clash),), topic=BOXES)
    yield Section("guardians", "Guardians", (_guardians(aid),), wide=True)
    yield Section("loot", "Loot", (_loot_rules(aid),))
    yield Section("rules", "In play", (RuleList(_RULES),))
    yield Section("eye", "Eye of the Gods", (_eye_rules(aid),))
    ending = Paragraph(f"After {TURNS} turns, or when a hero or his army is destroyed.")
    yield Section("margins", "The end", (ending, RuleList(_MARGINS)))


def _turn_track(clash: GameState) -> Track:
    return Track("Turn", TURNS, clash.turn - 1)


def _tick_boxes(clash: GameState) -> TickBoxes:
    tracks = [_turn_track(clash)]
    for hero in clash.heroes:
        name = hero.name[:16]
        fives = hero.item_points(clash.number) // 5
        tracks.append(Track(f"{name}: wounds lost", hero.wounds, hero.wounds - hero.wounds_left))
        tracks.append(Track(f"{name}: wounds caused", 20, hero.wounds_caused))
        tracks.append(Track(f"{name}: item points, in fives", MOST_ITEM_POINTS // 5, fives))
    return TickBoxes(tuple(tracks))


def _guardians(aid: Aid) -> Grid:
    rows = tuple(_guardian_row(row, aid.creatures) for row in aid.guardians)
    return Grid(("Roll", *roster.LABELS, "Rules"), rows)


def _loot_rules(aid: Aid) -> RuleList:
    """Returns the loot table, with the cost and rules of each row's item."""
    item_texts = {item.ref: f"{item.points} points. {item.text}" for item in aid.items}
    rules = []
    for row in aid.loot:
        parts = [row.text]
        for effect in row.effects:
            if isinstance(effect, fx.FindItem):
                parts.append(item_texts.get(effect.ref, ""))
        rules.append(Rule(row.name, " ".join(parts).strip(), roll=str(row.roll)))
    return RuleList(tuple(rules))


def _guardian_row(row: Row, creatures: Iterable[Beast]) -> tuple[Figure, ...]:
    """Returns the cells for one row of the guardians table: its roll, profile and rules."""
    refs = [effect.ref for effect in row.effects if isinstance(effect, fx.Guardian)]
    beast = next((creature for creature in creatures if creature.ref in refs), None)
    name = Figure(f"{row.roll} {row.name}")
    if not isinstance(beast, Unit):
        empty_profile = [Figure("")] * len(roster.LABELS)
        return name, *empty_profile, Figure(row.text)
    save = Model(id=0, unit=beast).save
    rules = f"Save {save}+. {beast.text}" if save else beast.text
    return name, *roster.beasts_figures(beast), Figure(rules)


def _eye_rules(aid: Aid) -> RuleList:
    return RuleList(tuple(Rule(row.name, eye_text(row), roll=str(row.roll)) for row in aid.eye))
