import math
from contextlib import closing
from types import SimpleNamespace

import pytest
from pypdfium2 import PdfDocument, raw

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.controllers.print.page_builder import Layout
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.sheets import blocks
from chaos_sheet.domain.sheets.blocks import Figure, Grid, Paragraph, Rule, RuleList, Section
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.engine.requests import Picked
from chaos_sheet.printing.card_pages import card_pages, slot_size
from chaos_sheet.printing.cards import cards
from chaos_sheet.printing.output import paper_size
from chaos_sheet.printing.primitives import Box, Guide, TickBoxRow
from tests.helpers import load_campaign, rolled
from tests.printing.helpers import assert_tidy, job, lines, pdf, read, squashed

pytestmark = pytest.mark.usefixtures("qapp")
PAPERS = pytest.mark.parametrize("paper", ["a4", "letter"])
EXAMPLES = sorted((RESOURCES / "examples").glob("*.toml"))
HALF = (1, 0.5)
SINGLE = (1, 1)
DOUBLE = (2, 1)
RULES_FOR = {HALF: 2, SINGLE: 16, DOUBLE: 36}
LONG_NOTE = (
    "magical; both hands; +10 I in the first round; a foe who is wounded tests Toughness or is "
    "held fast until he passes a Strength test, and cannot parry"
)


@pytest.fixture(scope="module")
def sheet_of():
    """A function that makes a sheet of the given sections."""
    outcome = rolled(1, loner=True)
    sheets = game_of(outcome.campaign.subjects[outcome.subject]).sheets
    sigil = sheets.listing(outcome.campaign, outcome.subject).sigil
    return lambda *sections, title="Grald": blocks.Sheet(title, "Lord", None, sigil, (), sections)


def printed(*sheets, paper="a4"):
    size = paper_size(paper)
    pages = card_pages(
        [card for sheet in sheets for card in cards(sheet, size, False, False)], size, False
    )
    for page in pages:
        assert_tidy(page)
    return SimpleNamespace(pages=pages, paper=paper, title="Cards")


def sized(sheet_of, shapes):
    """Sheets named N0, N1 and so on, which need cards of these shapes."""
    for number, shape in enumerate(shapes):
        rules = RuleList((Rule("Rule", "It has some text."),) * RULES_FOR[shape])
        yield sheet_of(Section("rules", "", (rules,)), title=f"N{number}")


def marks(page, kind):
    return [(mark, box) for mark, box in page.content.placed() if isinstance(mark, kind)]


def frames(page):
    return [box for mark, box in marks(page, Box) if mark.outline and box.height() > 400]


def shapes_on(page):
    slot = slot_size(page.size)
    return [
        (round(box.width() / slot.width(), 2), round(box.height() / slot.height(), 2))
        for box in frames(page)
    ]


def box_of(page, start):
    return next(box for text, box in lines(page) if text.startswith(start))


def least_points(done):
    """The smallest font size in the PDF, as it comes out on paper."""
    sizes = []
    with closing(PdfDocument(pdf(done))) as document:
        for page in document:
            for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
                matrix = text.get_matrix()
                sizes.append(text.get_font_size() * math.hypot(matrix.c, matrix.d))
    return min(sizes)


def figures(*values):
    return tuple(map(Figure, values))


@PAPERS
@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_games_cards_are_tidy_and_never_below_seven_points(example, players, paper):
    done = job(load_campaign(example), layout=Layout.CARDS, players=players, paper=paper)
    assert 7 <= least_points(done) < 7.5
    for page in done.pages:
        assert_tidy(page)


def test_captions_and_the_count_of_boxes_left_out_keep_to_seven_points(sheet_of):
    stats = blocks.StatLine(("Head",), figures("2"), captions=("01–15",))
    wounds = blocks.TickBoxes((blocks.Track("Wounds", 250),))
    done = printed(sheet_of(Section("top", "", (stats, wounds), wide=True)))
    [text] = read(done)
    assert "01–15" in text and "and50more" in text
    assert least_points(done) >= 7


@PAPERS
def test_attacks_are_a_table_whose_long_notes_go_underneath(sheet_of, paper):
    rows = (
        figures("Chaos Weapon (glaive)", "2", "41", "D6+4", LONG_NOTE),
        figures("Dagger", "or 2", "42", "D6+2", "-20 to parry"),
        figures("Tail", "free", "43", "D6+13", ""),
        figures("Longbow", "", "44", "D6+3", "range 32/64/300 yards"),
    )
    grid = Grid(("Attack", "Blows", "Hit", "Damage", "Notes"), rows)
    section = Section("attacks", "Attacks: 3 a round", (grid, Paragraph("He may swap blows.")))
    done = printed(sheet_of(section), paper=paper)
    [page] = done.pages
    placed = dict(lines(page))
    for row in rows:
        for heading, figure in zip(grid.columns[1:4], row[1:4], strict=True):
            if figure.value:
                assert placed[figure.value].left() == placed[heading].left()
                assert placed[figure.value].top() == placed[row[0].value].top()
    assert placed["-20 to parry"].top() == placed["Dagger"].top()
    note = box_of(page, "magical")
    assert placed["41"].bottom() <= note.top() < placed["Dagger"].top()
    assert note.left() < placed["Blows"].left()
    assert box_of(page, "ATTACKS").bottom() == pytest.approx(placed["Hit"].bottom())
    assert placed["He may swap blows."].top() >= placed["Longbow"].bottom()
    assert squashed(LONG_NOTE) in read(done)[0]


def test_each_rule_has_its_own_line_and_bare_names_share_one(sheet_of):
    armour = blocks.StatLine(("Head", "Arms", "Body", "Legs"), figures("1", "2", "3", "4"))
    rules = (
        Rule("Horns", "Hidden.", plain=True),
        Rule("Frenzy", "Goes berserk."),
        Rule("Stench", "It reeks " + "and reeks " * 8),
        Rule("Tentacles", "Hidden.", (Rule("One arm", "Hidden.", plain=True),), plain=True),
        Rule("Sword", details=(Rule("Keen", "Cuts stone."), Rule("Cold", "Freezes blood."))),
    )
    gifts = Section("gifts", "Gifts", (RuleList(rules), blocks.NameList((Rule("Rope"),))))
    facts = Section("facts", "", (RuleList((Rule("Save", "3+."), Rule("Ward", "6+."))),))
    [page] = printed(sheet_of(facts, Section("armour", "Armour", (armour,)), gifts)).pages
    texts = [" ".join(text.split()) for text, _ in lines(page)]
    assert texts[2:6] == [
        "Save: 3+. Ward: 6+.",
        "ARMOUR Head 1 Arms 2 Body 3 Legs 4",
        "GIFTS Horns, Tentacles (One arm), Rope.",
        "Frenzy: Goes berserk.",
    ]
    assert texts[-3:] == ["Sword.", "Keen: Cuts stone.", "Cold: Freezes blood."]
    lefts = [box.left() for _, box in lines(page)]
    assert texts[6].startswith("Stench") and lefts[5] == lefts[6] < lefts[7]


@PAPERS
def test_twelve_short_sheets_share_a_page(sheet_of, paper):
    [page] = printed(*sized(sheet_of, [HALF] * 12), paper=paper).pages
    assert shapes_on(page) == [HALF] * 12
    assert frames(page)[0].bottomLeft() == frames(page)[1].topLeft()
    assert len(marks(page, Guide)) == 2 * 7 + 2 * 3


def test_a_card_fills_a_gap_no_more_than_a_page_back(sheet_of):
    def page_of_last(doubles):
        done = printed(*sized(sheet_of, [HALF, *[DOUBLE] * doubles, HALF]))
        return [f"N{doubles + 1}" in text for text in read(done)].index(True)

    assert (page_of_last(5), page_of_last(6)) == (0, 2)


def test_the_end_of_a_long_sheet_fills_no_gap_ahead_of_its_start(sheet_of):
    rules = RuleList((Rule("Rule", "It has some text."),) * 66)
    long_sheet = sheet_of(Section("rules", "", (rules,)))
    [page] = printed(*sized(sheet_of, [SINGLE]), long_sheet).pages
    assert shapes_on(page) == [SINGLE, DOUBLE, SINGLE]


@PAPERS
@pytest.mark.parametrize(
    ("shapes", "cuts"),
    [
        ([HALF, SINGLE, HALF], 2 + 3),
        ([SINGLE, SINGLE, DOUBLE, HALF, HALF, HALF], 5 + 2),
        ([HALF], 3 + 3),
    ],
)
def test_no_cut_mark_points_through_a_card(sheet_of, shapes, cuts, paper):
    [page] = printed(*sized(sheet_of, shapes), paper=paper).pages
    assert sorted(shapes_on(page)) == sorted(shapes)
    guides = marks(page, Guide)
    assert sum(mark.dashed for mark, _ in guides) == shapes.count(DOUBLE)
    cut_marks = [box for mark, box in guides if not mark.dashed]
    assert len(cut_marks) == 2 * cuts
    for frame in frames(page):
        inside = frame.adjusted(1, 1, -1, -1)
        for box in cut_marks:
            if box.width():
                assert not inside.top() < box.y() < inside.bottom()
            else:
                assert not inside.left() < box.x() < inside.right()


@PAPERS
def test_an_ordinary_champion_seldom_needs_a_second_card(paper):
    shapes = []
    for seed in range(40):
        outcome = rolled(seed, loner=True)
        order = {"layout": Layout.CARDS, "paper": paper, "left_out": frozenset({"Retinue"})}
        shapes += shapes_on(job(outcome.campaign, outcome.subject, **order).pages[0])
    assert len(shapes) <= 48 and shapes.count(SINGLE) >= 8


@pytest.fixture(scope="module")
def with_steeds():
    """A campaign, and the ids of the Chaos Steeds in it."""
    campaign = Campaign()
    for seed in range(10):
        campaign = rolled(seed, campaign=campaign, rewards=8).campaign
    return campaign, [id for id, steed in campaign.subjects.items() if steed.name == "Chaos Steed"]


@PAPERS
def test_a_plain_steed_takes_a_half_card(with_steeds, paper):
    campaign, ids = with_steeds
    done = job(campaign, *ids, layout=Layout.CARDS, paper=paper)
    heights = [
        frame.height()
        for page in done.pages
        for frame in frames(page)
        for text, box in lines(page)
        if text == "Chaos Steed" and frame.contains(box)
    ]
    assert min(heights) == pytest.approx(slot_size(paper_size(paper)).height() / 2)


def test_each_unit_has_a_card_with_wound_boxes_for_every_head(driver):
    driver.lead("khorne", 1, 1, 1, 1, 1)
    [page] = job(driver.campaign, layout=Layout.CARDS).pages
    everyone = [each.state for each in driver.campaign.subjects.values()]
    assert len(frames(page)) == len(everyone) == 6
    wounds = sum(each.count * each.value("W") for each in everyone)
    assert sum(len(mark.lefts) for mark, _ in marks(page, TickBoxRow)) == wounds


@pytest.mark.parametrize(("words", "shapes"), [(400, [DOUBLE]), (1100, [DOUBLE, DOUBLE])])
def test_a_long_card_doubles_and_loses_nothing(driver, words, shapes):
    driver.create("khorne").play(edits.Give(driver.id, Kind.GIFT, "Saga", "word " * words + "END"))
    done = job(driver.campaign, layout=Layout.CARDS)
    [text] = read(done)
    assert (shapes_on(done.pages[0]), text.count("word"), "END" in text) == (shapes, words, True)
    assert least_points(done) >= 7


def card_text(driver):
    return "".join(read(job(driver.campaign, layout=Layout.CARDS)))


def test_what_a_fight_needs_comes_before_skills_and_peaceful_spells(driver):
    driver.create("slaanesh")
    driver.gods_gift("musk")
    for kind, name in [
        (Kind.SKILL, "Marksmanship"),
        (Kind.SPELL, "Reinforce Door"),
        (Kind.SPELL, "Acquiescence"),
    ]:
        driver.play(edits.Give(driver.id, kind, name))
    text = card_text(driver)
    names = ["Musk", "Acquiescence", "ReinforceDoor", "Marksmanship"]
    assert sorted(names, key=text.index) == names


def test_a_card_gives_the_effect_of_a_disease_and_no_detail_of_looks(driver):
    driver.create("khorne")
    driver.attribute("plague-bearer", {"champions/attribute-disease": [Picked("eye-rot")]})
    driver.attribute("tentacles", {"champions/attribute-tentacles": [Picked("one-arm")]})
    text = card_text(driver)
    assert squashed("whoever catches it, has -10 BS") in text
    assert "Tentacles" in text and "Onearm" not in text
