"""The reference sections that are printed beside the roster: rules, spells and the next battle."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.band import Band, Fixture, Warband
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.sheets import results, roster
from chaos_sheet.domain.games.warbands.sheets.diagrams import diagram
from chaos_sheet.domain.phrases import in_sentence, listed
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
)
from chaos_sheet.domain.sheets.sigil import sigil_for
from chaos_sheet.domain.sheets.tables import table_section
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Table

IN_PLAY = "Skirmish rules"
_WORTH = "A foe out of action scores its hire, +40 for a Champion and +10 for an Aspiring Champion."
_COUNTED = "A bonus marked as counted is already in the roster's figures. Add any other in play."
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
    """Returns the section that sums up the skirmish rules."""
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
    lines = [rout, *_SKIRMISH]
    if rules.kept_spells:
        lines.append(magic)
    # The section for the next battle has its own line on victory points.
    if not band.fortunes.fixture:
        lines.append(Rule("Victory points", _WORTH))
    return Section("in-play", "In play", (RuleList(tuple(lines)),), topic=IN_PLAY)


def scoring(scenario: Scenario) -> tuple[Rule, ...]:
    """Returns the scenario's rules for set-up, victory and victory points."""
    points = [_WORTH]
    if scenario.no_quarter:
        points.append(f"{scenario.no_quarter} when a foe first passes a Rout test.")
    if scenario.seize_ground:
        points.append("Each model that ends in a foe's zone, not fleeing, scores its hire.")
    if scenario.desecration:
        points.append(
            f'{scenario.desecration} for each attacker who ends within 3" of the monolith.'
        )
    if scenario.defence:
        points.append(f'{scenario.defence} to the defender for each foe slain within 3" of it.')
    texts = (
        ("Set-up", scenario.text),
        ("Victory", scenario.victory),
        ("Victory points", " ".join(points)),
    )
    return tuple(Rule(name, text) for name, text in texts if text)


def next_battle(campaign: Campaign, id: str, fixture: Fixture) -> Section:
    """Returns the section with the opponents, map and scoring of the warband's next battle."""
    foes = foes_in(campaign, id, fixture)
    blocks = (
        Paragraph(" ".join([f"Against {foes}.", *fixture.orders])),
        diagram(fixture.scenario.contest, fixture.deployment),
        RuleList(scoring(fixture.scenario)),
    )
    return Section("fixture", f"Next battle: {fixture.scenario.name}", blocks, topic="Next battle")


def foes_in(campaign: Campaign, id: str, fixture: Fixture) -> str:
    """Returns the names of the warband's opponents, as they stand within a sentence."""
    return listed([_name_of(campaign, side) for side in fixture.sides if side != id])


def monsters(campaign: Campaign, fixture: Fixture | None, rules: HouseRules) -> Section | None:
    """Returns the profiles of the monsters to be hunted, or None unless a hunt is set up."""
    if not (fixture and fixture.monsters):
        return None
    members: list[Member] = []
    for side, monster in zip(fixture.sides, fixture.monsters, strict=False):
        hunters = Rule(f"Hunted by {_name_of(campaign, side)}")
        members += roster.members(monster, 1, rules.true_wounds, (hunters,))
    profiles = Roster(roster.COLUMNS, tuple(members))
    return Section("monsters", "The monsters", (profiles,), wide=True, topic="Next battle")


def _name_of(campaign: Campaign, side: str) -> str:
    subject = campaign.subjects.get(side)
    return in_sentence(subject.name if subject else side)


def tally(band: Band) -> Section | None:
    """Returns the boxes to tick for each character during a game, or None if there are none."""
    rows = tuple(
        (Figure(model.title), Figure("", boxes=5), Figure("", boxes=1)) for model in band.characters
    )
    grid = Grid(("Character", "Wounds caused", "Out of action"), rows)
    return Section("tally", "This game", (grid,), topic=BOXES) if rows else None


def magic(band: Band) -> Iterator[Section]:
    """Yields a section of spells for each wizard."""
    for model in band.models:
        if not model.spells:
            continue
        spells = []
        is_still_to_roll = not (model.spells_kept or model.next_spells)
        for spell in model.next_spells or model.spells:
            roll = str(spell.roll) if is_still_to_roll else ""
            spells.append(Rule(spell.name, spell.text, roll=roll))
        blocks: list[Paragraph | RuleList] = []
        if is_still_to_roll:
            blocks.append(Paragraph(f"He rolls for {model.level} as each battle is set up."))
        elif model.next_spells:
            blocks.append(Paragraph("Rolled for the next battle."))
        blocks.append(RuleList(tuple(spells)))
        yield Section("magic", f"Spells: {model.title}", tuple(blocks))


def glossary(band: Band) -> Section | None:
    fixture = band.fortunes.fixture
    rules = roster.glossary((*band.models, *(fixture.monsters if fixture else ())))
    if not rules:
        return None
    return Section("rules", "Gifts, kit and rules", (Paragraph(_COUNTED), RuleList(rules)))


def appendices(campaign: Campaign, library: Library, ids: Sequence[str]) -> list[Sheet]:
    """Returns the sheet with the post-game sequence and tables, unless every band has dispersed."""
    if all(campaign.get(id, Warband).band.fortunes.dispersed for id in ids):
        return []
    topic = "Reward tables"
    title = "After a warbands game"
    sections = [Section("post-game", "The sequence", (RuleList(_POST_GAME),), topic=topic)]
    for table_id in (table_ids.EYE, table_ids.CHAMPIONS_TABLE):
        table = library.find(table_id)
        if isinstance(table, Table):
            sections.append(table_section(table, topic))
    if standings := results.standings(campaign):
        sections.append(standings)
    return [Sheet(title, "", None, sigil_for(title), (), tuple(sections))]
