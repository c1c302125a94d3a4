"""What is needed at the table beside the roster."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.warbands import terms
from chaos_sheet.domain.games.warbands.band import Band, Fixture, Warband
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.sheets import roster
from chaos_sheet.domain.games.warbands.sheets.diagrams import diagram
from chaos_sheet.domain.sheets.blocks import (
    BOXES,
    Figure,
    Grid,
    Paragraph,
    Rule,
    RuleList,
    Section,
    Sheet,
)
from chaos_sheet.domain.sheets.sigil import sigil_for
from chaos_sheet.domain.sheets.tables import table_section
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Table

IN_PLAY = "Skirmish rules"
_WORTH = "A foe out of action scores its hire, +40 for a Champion and +10 for an Aspiring Champion."
_SKIRMISH = (
    Rule(
        "Single models",
        "Each is a unit. It sees all round, but has flanks and a rear when charged.",
    ),
    Rule(
        "Turning",
        "To march or charge outside its front arc, test I, at +1 towards a flank. On a failure it "
        "moves normally, or the charge fails. The rules omit the range of such a "
        "charge: agree one.",
    ),
    Rule("Spears", "On foot, +1 I in the first round."),
    Rule("Terrain", "Buildings are impassable, and forests are Mysterious."),
)
_POST_GAME = (
    Rule(
        "Recovery",
        "Each character or daemonic mount that went down dies on a D6 roll of 1.",
        roll="1",
    ),
    Rule(
        "Succession",
        "An Aspiring Champion replaces a dead Champion, with +1 W and 20 points of items.",
        roll="2",
    ),
    Rule(
        "Rewards",
        "Each character rolls on the Eye: 3D6, dropping one, if he caused 3 "
        "wounds. The Champion may "
        "use his own table instead. A winner may re-roll.",
        roll="3",
    ),
    Rule("Growth", "3D6 points, to spend or bank. A winner may re-roll any of the dice.", roll="4"),
)


def in_play(band: Band, rules: HouseRules) -> Section:
    rout = Rule(
        "Rout",
        f"With {band.broken_at} or fewer models left, test the best Ld that is not "
        "fleeing as each of "
        "your turns begins, even if Unbreakable. Failure ends the game, and any "
        "living Spawn is lost.",
    )
    magic = Rule(
        "Magic", "Roll 1D6 for power dice. A spell on an area affects one model, for one wound."
    )
    lines = [rout, *_SKIRMISH, *[magic] * rules.kept_spells]
    lines += [] if band.fortunes.fixture else [Rule("Victory points", _WORTH)]
    return Section("in-play", "In play", (RuleList(tuple(lines)),), topic=IN_PLAY)


def scoring(scenario: Scenario) -> tuple[Rule, ...]:
    bonuses = [_WORTH]
    bonuses += [f"{scenario.no_quarter} when a foe first passes a Rout test."] * bool(
        scenario.no_quarter
    )
    bonuses += [
        "Each model that ends in a foe's zone, not fleeing, scores its hire."
    ] * scenario.seize_ground
    bonuses += [
        f'{scenario.desecration} for each attacker who ends within 3" of the monolith.'
    ] * bool(scenario.desecration)
    bonuses += [f'{scenario.defence} to the defender for each foe slain within 3" of it.'] * bool(
        scenario.defence
    )
    said = (
        ("Set-up", scenario.text),
        ("Victory", scenario.victory),
        ("Victory points", " ".join(bonuses)),
    )
    return tuple(Rule(name, text) for name, text in said if text)


def next_battle(campaign: Campaign, id: str, fixture: Fixture) -> Section:
    foes = (
        campaign.subjects[s].name if s in campaign.subjects else s for s in fixture.sides if s != id
    )
    told = Paragraph(" ".join([f"Against {', '.join(foes)}.", *fixture.orders]))
    blocks = (
        told,
        diagram(fixture.scenario.contest, fixture.deployment),
        RuleList(scoring(fixture.scenario)),
    )
    return Section("fixture", f"Next battle: {fixture.scenario.name}", blocks, topic="Next battle")


def tally(band: Band) -> Section | None:
    rows = tuple(
        (Figure(m.title), Figure("", boxes=5), Figure("", boxes=1)) for m in band.characters
    )
    grid = Grid(("Character", "Wounds caused", "Out of action"), rows)
    return Section("tally", "This game", (grid,), topic=BOXES) if rows else None


def magic(band: Band) -> Iterator[Section]:
    for model in (each for each in band.models if each.spells):
        spells = (
            Rule(s.name, s.text, roll="" if model.spells_kept else str(s.roll))
            for s in model.spells
        )
        how = (
            []
            if model.spells_kept
            else [Paragraph(f"He rolls for {model.level} before each game.")]
        )
        yield Section("magic", f"Spells: {model.title}", (*how, RuleList(tuple(spells))))


def glossary(band: Band) -> Section | None:
    rules = roster.glossary(band.models)
    return Section("rules", "Gifts, kit and rules", (RuleList(rules),)) if rules else None


def appendices(campaign: Campaign, library: Library, ids: Sequence[str]) -> list[Sheet]:
    if all(campaign.get(id, Warband).band.fortunes.dispersed for id in ids):
        return []
    topic = "Reward tables"
    title = "After a warbands game"
    tables = (
        t for t in map(library.find, (terms.EYE, terms.CHAMPIONS_TABLE)) if isinstance(t, Table)
    )
    sequence = Section("post-game", "The sequence", (RuleList(_POST_GAME),), topic=topic)
    sections = sequence, *(table_section(table, topic) for table in tables)
    return [Sheet(title, "", None, sigil_for(title), (), sections)]
