"""The one-page aid, and a series as JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.games.favoured import effects as fx
from chaos_sheet.domain.games.favoured.eye import eye_text
from chaos_sheet.domain.games.favoured.rules import DRAW, MINOR
from chaos_sheet.domain.games.favoured.series import (
    ITEM_POINTS,
    MOST_ITEM_POINTS,
    TURNS,
    WOUND_POINTS,
    Aid,
    Clash,
    Hero,
    Series,
)
from chaos_sheet.domain.games.warbands.entries import Beast, Unit
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.sheets import roster
from chaos_sheet.domain.games.warbands.sheets.export import export_model
from chaos_sheet.domain.games.warbands.terms import SPECIAL_RULES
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
    StatLine,
    TickBoxes,
    Track,
    facts_of,
    notes_of,
)
from chaos_sheet.domain.sheets.sigil import Sigil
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
    Rule(f"{DRAW + 1}–{MINOR}", "The loser loses each of this game's Eye rewards on a 1 or 2."),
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
    series = campaign.get(id, Series)
    listed = listing(campaign, id)
    clash = series.clash
    sheet = Sheet(
        listed.title, f"Favoured of the Gods, game {clash.number}", COLOUR, listed.sigil, (), ()
    )
    if use is SheetPurpose.PLAYERS:
        rivals = RuleList(
            tuple(Rule(hero.name, f"{hero.fate_name or hero.body.name}.") for hero in clash.heroes)
        )
        return evolve(
            sheet,
            sections=(
                *notes_of(series.public_notes, ""),
                Section("heroes", "The rivals", (rivals,)),
            ),
        )
    heroes = Roster(roster.LABELS, tuple(_member(hero, clash) for hero in clash.heroes))
    sections = [Section("heroes", "", (heroes,), wide=True)]
    if use is not SheetPurpose.STAT_BLOCK:
        sections += (*_aid(series.aid, clash, use), *notes_of(series.public_notes, series.notes))
    spent = f"Spent woods: {', '.join(map(str, sorted(clash.searched)))}" * bool(clash.searched)
    cards = (_card(sheet, hero) for hero in clash.heroes if use is SheetPurpose.CARD)
    return evolve(
        sheet,
        standing=tuple(filter(None, [clash.outcome or spent])),
        sections=tuple(sections),
        followers=tuple(cards),
    )


def _card(series: Sheet, hero: Hero) -> Sheet:
    model = hero.model
    rules = RuleList((*roster.saves(model), *roster.glossary([model])))
    line = StatLine(roster.LABELS, roster.figures(model, True))
    boxes = TickBoxes(
        (
            Track("Wounds", roster.wounds(model, True)),
            Track("Wounds caused", 15, hero.wounds_caused),
        )
    )
    sections = Section("profile", "", (line, boxes), wide=True), Section("rules", "", (rules,))
    return evolve(
        series, title=hero.name, subtitle=hero.fate_name or hero.body.name, sections=sections
    )


def export(campaign: Campaign, id: str) -> dict[str, Any]:
    series = campaign.get(id, Series)
    clash = series.clash
    return {
        "name": series.name,
        "game": clash.number,
        "turn": clash.turn,
        "woods": clash.woods,
        "searched": list(clash.searched),
        "outcome": clash.outcome,
        "heroes": [
            export_model(hero.model, True)
            | {
                "rewards": [reward.rule.name for reward in hero.rewards],
                "wounds_caused": hero.wounds_caused,
                "bonus": hero.bonus(clash.number),
                "fate": hero.fate_name,
            }
            for hero in clash.heroes
        ],
        "public_notes": series.public_notes,
        "notes": series.notes,
    }


def facts(hero: Hero) -> tuple[Rule, ...]:
    return facts_of(
        ("Items", ", ".join(find.item.name for find in hero.finds)),
        ("Rewards", ", ".join(reward.rule.name for reward in hero.rewards)),
        ("Re-rolls", str(hero.rerolls or "")),
    )


def _member(hero: Hero, clash: Clash) -> Member:
    model = hero.model
    state = hero.fate_name or ("Slain" if hero.slain else hero.body.name)
    bonus = facts_of(
        ("Bonus" if clash.outcome else "Bonus so far", str(hero.bonus(clash.number) or ""))
    )
    lines = (
        (Rule(state), *roster.saves(model), *bonus),
        facts(hero),
        tuple(Rule(b.name, b.text) for b in model.boons if b.home == SPECIAL_RULES),
    )
    return Member(
        "",
        hero.name,
        roster.figures(model, True),
        tuple(filter(None, lines)),
        "",
        (roster.wounds(model, True),),
    )


def _aid(aid: Aid, clash: Clash, use: SheetPurpose) -> Iterator[Section]:
    tracks = [
        Track("Turn", TURNS, clash.turn - 1),
        Track("Woods searched", clash.woods, len(clash.searched)),
    ]
    for hero in clash.heroes if use in SheetPurpose.PAGES else ():
        name = hero.name[:16]
        tracks += (
            Track(f"{name}: wounds caused", 20, hero.wounds_caused),
            Track(
                f"{name}: item points, in fives",
                MOST_ITEM_POINTS // 5,
                hero.item_points(clash.number) // 5,
            ),
        )
    yield Section("boxes", "", (TickBoxes(tuple(tracks)),), wide=True, topic=BOXES)
    guardians = tuple(_guardian(row, aid.creatures) for row in aid.guardians)
    yield Section(
        "guardians", "Guardians", (Grid(("Roll", *roster.LABELS, "Rules"), guardians),), wide=True
    )
    items = {item.ref: f"{item.points} points. {item.text}" for item in aid.items}
    loot = (
        Rule(
            row.name,
            " ".join(
                [
                    row.text,
                    *(items.get(e.ref, "") for e in row.effects if isinstance(e, fx.FindItem)),
                ]
            ).strip(),
            roll=str(row.roll),
        )
        for row in aid.loot
    )
    yield Section("loot", "Loot", (RuleList(tuple(loot)),))
    yield Section("rules", "In play", (RuleList(_RULES),))
    yield Section("eye", "Eye of the Gods", (RuleList(tuple(map(_eye, aid.eye))),))
    yield Section(
        "margins",
        "The end",
        (
            Paragraph(f"After {TURNS} turns, or when a hero or his army is destroyed."),
            RuleList(_MARGINS),
        ),
    )


def _guardian(row: Row, creatures: Iterable[Beast]) -> tuple[Figure, ...]:
    refs = [effect.ref for effect in row.effects if isinstance(effect, fx.Guardian)]
    beast = next((each for each in creatures if each.ref in refs), None)
    name = Figure(f"{row.roll} {row.name}")
    if not isinstance(beast, Unit):
        return name, *[Figure("")] * len(roster.LABELS), Figure(row.text)
    save = Model(id=0, unit=beast).save
    return (
        name,
        *roster.beasts_figures(beast),
        Figure(f"Save {save}+. {beast.text}" if save else beast.text),
    )


def _eye(row: Row) -> Rule:
    return Rule(row.name, eye_text(row), roll=str(row.roll))
