import re
from contextlib import closing
from itertools import takewhile

import pytest
from attrs import evolve
from pypdfium2 import PdfDocument

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.controllers.print.page_builder import Layout, PrintOptions
from chaos_sheet.domain.campaign import Campaign, ChronicleEntry
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.engine.library import Library
from chaos_sheet.errors import UserError
from chaos_sheet.printing.pictures import portrait
from chaos_sheet.printing.primitives import Box, TickBoxRow
from tests.helpers import load_campaign, photograph
from tests.printing.helpers import EVERY_LAYOUT, assert_tidy, job, lines, pdf, read, squashed

pytestmark = pytest.mark.usefixtures("qapp")
PAPERS = pytest.mark.parametrize("paper", ["a4", "letter"])


@pytest.fixture(scope="module")
def example():
    return load_campaign(RESOURCES / "examples" / "champions.toml")


def marks(page, kind):
    return [(mark, box) for mark, box in page.content.placed() if isinstance(mark, kind)]


@PAPERS
def test_the_contents_give_the_right_pages(example, paper):
    done = job(example, layout=Layout.GAME_NIGHT, paper=paper)
    texts = read(done)
    margin = done.pages[0].size.width() - 160
    entries = []
    for page in takewhile(lambda page: page.title == done.pages[0].title, done.pages):
        contents = list(lines(page))
        for text, at in contents:
            if text.isdigit() and at.right() > margin:
                beside = (t for t, box in contents if abs(box.top() - at.top()) < 5 and box != at)
                entries.append((next(beside), int(text)))
    assert len(entries) > len(example.under(None)) + 2
    for title, number in entries:
        assert squashed(title) in texts[number - 1]
    assert all(f"{n}of{len(texts)}" in text for n, text in enumerate(texts, 1))


def test_the_contents_list_the_sections_of_long_chapters_only(example):
    done = job(example, example.under(None)[1].id, layout=Layout.GAME_NIGHT, left_out=frozenset())
    front = takewhile(lambda page: page.title == done.pages[0].title, done.pages)
    listed = [text for page in front for text, _ in lines(page)]
    assert "Criticals" in listed and "Sudden death" not in listed
    assert any("(D100" in text for text in listed)


def test_a_game_night_has_only_what_its_warbands_need(driver):
    driver.create("nurgle", name="Pox").attribute("regeneration")
    pox = driver.id
    driver.create("khorne", name="Grald").attribute("invisibility")
    done = job(driver.campaign, pox, layout=Layout.GAME_NIGHT, left_out=frozenset())
    pages = list(zip(done.pages, read(done), strict=True))
    glossary = "".join(text for page, text in pages if page.title == "Glossary")
    after = "".join(text for page, text in pages if page.title == "After the battle")
    assert "Regeneration:" in glossary and "Invisibility" not in glossary
    for wanted in (
        "Deeds for Nurgle",
        "Chaos Rewards (D100)",
        "Gifts of Nurgle",
        "Attributes (D1000)",
    ):
        assert squashed(wanted) in after
    assert "DeedsforKhorne" not in after and "GiftsofKhorne" not in after


def test_a_game_night_prints_without_the_tables(example):
    text = "".join(
        read(job(example, layout=Layout.GAME_NIGHT, library=Library([]), left_out=frozenset()))
    )
    assert "Atableismissing" in text and "DeedsforKhorne" in text


@pytest.mark.parametrize("order", [each for each in EVERY_LAYOUT if each.get("players")], ids=str)
def test_the_players_get_no_figure_and_no_secret(example, order):
    on_progress = (
        evolve(s, notes="SECRET", tags=("SECRET",), public_notes="RUMOUR")
        for s in example.subjects.values()
    )
    records = tuple(evolve(record, text="SECRET") for record in example.records)
    campaign = evolve(example.with_subjects(*on_progress), records=records)
    done = job(campaign, left_out=frozenset(), **order)
    text = " ".join(words for page in done.pages for words, _ in lines(page))
    assert "RUMOUR" in text and "You see" in text
    assert not re.search(
        r"SECRET|\b(WS|Fel|Wounds|Rewards|Eye of God|fear|Armour)\b|D\d|[+-]\d", text
    )
    assert "SECRET" not in "".join(read(done))
    assert not any(secret in pdf(done) for secret in (b"SECRET", "SECRET".encode("utf-16-be")))


def test_the_chronicle_has_no_players_copy():
    with pytest.raises(UserError, match="tells secrets"):
        PrintOptions(layout=Layout.BOOKLET, players=True)


@pytest.mark.parametrize("layout", [Layout.SHEETS, Layout.CARDS, Layout.GAME_NIGHT])
def test_a_section_left_out_is_gone_for_followers_too(driver, layout):
    driver.lead("khorne", 1)
    campaign = driver.campaign.with_subjects(
        *(evolve(s, notes="HUSH") for s in driver.campaign.subjects.values())
    )
    whole = job(campaign, layout=layout)
    trimmed = job(campaign, layout=layout, left_out=frozenset({"Secret notes"}))
    assert "Secret notes" in whole.topics and "Secret notes" in trimmed.topics
    assert ["".join(read(each)).count("HUSH") for each in (whole, trimmed)] == [2, 0]


@PAPERS
def test_blank_sheets_take_a_page_each_and_need_no_campaign(paper):
    done = job(Campaign(), layout=Layout.BLANK, paper=paper)
    champion, retinue, warband = read(done)
    assert "Attributes" in champion and retinue.count("Wounds") == 5 and "Bank" in warband
    for page in done.pages:
        assert_tidy(page)


@pytest.mark.parametrize("entries", [1, 120, 300])
def test_a_booklet_reads_on_once_it_is_folded(driver, entries):
    driver.create("khorne")
    records = tuple(ChronicleEntry(seq=100 + n, day=2, text=f"Entry {n}.") for n in range(entries))
    sides = job(evolve(driver.campaign, records=records), layout=Layout.BOOKLET).pages
    assert len(sides) % 2 == 0

    def half(side, right):
        return [t for t, box in lines(side) if (box.left() > side.size.width() / 2) == right]

    # Going in, a sheet shows the right of its front and the left of its back; coming out, the rest.
    going_in = [half(side, n % 2 == 0) for n, side in enumerate(sides)]
    coming_out = [half(side, n % 2 == 1) for n, side in reversed(list(enumerate(sides)))]
    pages = going_in + coming_out
    assert [page[-1] for page in pages[1:]] == [
        f"{n} of {len(pages)}" for n in range(2, len(pages) + 1)
    ]
    assert [t for page in pages for t in page if t.startswith("Entry")] == [r.text for r in records]


@pytest.mark.parametrize("order", [*EVERY_LAYOUT, {"layout": Layout.BLANK}], ids=str)
def test_saving_ink_uses_no_colour_and_keeps_every_word(example, order):
    head, picture = example.under(None)[1], photograph()
    campaign = example.with_subjects(evolve(head, portrait=portrait(picture, picture.rect())))
    colour, grey = (job(campaign, head.id, saving_ink=saving, **order) for saving in (False, True))
    assert read(grey) == read(colour)
    with closing(PdfDocument(pdf(grey))) as document:
        for page in document:
            bitmap = page.render(scale=0.5, prefer_bgrx=True)
            pixels = bytes(bitmap.buffer)
            assert pixels[0::4] == pixels[1::4] == pixels[2::4]
    assert not any(
        m.fill and box.height() > 5 for page in grey.pages for m, box in marks(page, Box)
    )


@PAPERS
@pytest.mark.parametrize("game", list(GAMES)[1:])
def test_the_other_games_lay_out_tidily(game, paper):
    campaign = load_campaign(RESOURCES / "examples" / f"{game}.toml")
    campaign = campaign.with_subjects(*(evolve(s, notes="SECRET") for s in campaign.under(None)))
    for order in EVERY_LAYOUT:
        done = job(campaign, paper=paper, **order)
        for page in done.pages:
            assert_tidy(page)
        if order.get("players"):
            assert not re.search("SECRET|Save|Value|WS|Melee|Vitae", "".join(read(done)))


@PAPERS
def test_the_favoured_aid_is_one_page(paper):
    [text] = read(job(load_campaign(RESOURCES / "examples" / "favoured.toml"), paper=paper))
    for wanted in (
        "Minotaur",
        "Whip of Subversion",
        "Woods searched",
        "wounds lost",
        "item points",
        "501 or more",
    ):
        assert squashed(wanted) in text


def test_a_game_night_has_the_fight_sheet_and_criticals_but_no_reward_tables_unless_asked(example):
    done = job(example, example.under(None)[1].id, layout=Layout.GAME_NIGHT)
    text = "".join(read(done))
    assert "inorderofInitiative" in text and "Suddendeath" in text
    assert "ChaosRewards(D100)" not in text and "Attributes(D1000)" not in text


def test_the_glossary_explains_the_fight_sheet_with_each_rule_before_its_details(example):
    [vargul] = [subject for subject in example.under(None) if subject.name == "Vargul"]
    pages = job(example, vargul.id, layout=Layout.GAME_NIGHT).pages
    texts = [text for page in pages if page.title == "Glossary" for text, _ in lines(page)]
    names = [text.partition(":")[0] for text in texts]
    assert "Fire Ball" in names
    assert names.index("Irrational Fear") < names.index("Irrational Fear (Fire)")


def test_magic_points_from_a_stat_block_name_no_source(example):
    [orlo] = [subject for subject in example.under(None) if subject.name == "Magister Orlo"]
    [page] = read(job(example, orlo.id))
    assert squashed("18 magic points. A group") in page


def test_a_few_wound_boxes_stand_beside_the_name():
    campaign = load_campaign(RESOURCES / "examples" / "warbands.toml")
    page = job(campaign, campaign.under(None)[0].id).pages[0]
    name = next(box for text, box in lines(page) if text == "Mordrik")
    _, wounds = marks(page, TickBoxRow)[0]
    assert name.right() < wounds.left()
    assert name.top() < wounds.center().y() < name.bottom()
