import pytest
from attrs import evolve
from pypdf import PdfReader

from chaos_sheet.controllers.print.page_builder import PrintOptions
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.games.champions.sheets import topics
from chaos_sheet.domain.games.champions.story.commands import typed_over
from chaos_sheet.domain.games.champions.story.lines import StoryPart
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.errors import UserError
from tests.helpers import rolled
from tests.printing.helpers import EVERY_LAYOUT, assert_tidy, job

pytestmark = pytest.mark.usefixtures("qapp")
WITHOUT_THE_STORY = PrintOptions().left_out | {topics.STORY}


def pdf_of(campaign, id, path, paper="a4", **order):
    job(campaign, id, paper=paper, **order).save_pdf(path / "sheet.pdf")
    return PdfReader(path / "sheet.pdf", strict=True)


def words(pages):
    return " ".join(word for page in pages for word in page.extract_text().split())


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_page_has_all_that_is_needed_at_the_table(driver, tmp_path, paper, size):
    driver.create("slaanesh", {"skill-loss": [1, 1]}, name="Vael").reward(
        91, script={"skill-loss": [1]}
    )
    driver.attribute("horns")
    driver.reward(86, script={"hounds": [1], "skill-loss": [1]})
    [page] = pdf_of(driver.campaign, driver.id, tmp_path, paper, left_out=WITHOUT_THE_STORY).pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    text = words([page])
    for wanted in (
        *("Vael", "Champion of Slaanesh", "Gifts 3", "Attributes 2", "Next Eye of God"),
        *("Wounds", "Magic points", "Gore", "Legs", "fear point", "Gores for +1 A."),
        *("Acquiescence", "MP", "Dodge Blow", "Half-reward held", "Aiding followers of Khorne"),
        "6 Chaos Hounds",
    ):
        assert wanted in text


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_six_rewards_normally_take_one_page_and_no_more_than_two_with_the_story(paper):
    loners = (rolled(seed, loner=True) for seed in range(30))
    lengths = []
    lengths_with_story = []
    for loner in loners:
        if len(loner.campaign.subjects) < 4:
            plain = job(loner.campaign, loner.subject, paper=paper, left_out=WITHOUT_THE_STORY)
            lengths.append(len(plain.pages))
            lengths_with_story.append(len(job(loner.campaign, loner.subject, paper=paper).pages))
    assert lengths.count(1) >= 0.7 * len(lengths)
    assert lengths_with_story.count(1) >= 0.35 * len(lengths)
    assert max(lengths_with_story) == 2


def test_no_story_is_long_enough_to_push_the_attacks_off_the_first_page(driver, tmp_path):
    driver.create("khorne", {"skill-loss": [1, 1]}).attribute("horns")
    story = typed_over(driver.campaign, driver.champion, StoryPart.MOTIVE, "Blood. " * 3000)
    campaign = driver.campaign.with_subjects(evolve(driver.champion, story=story))
    first, *rest = pdf_of(campaign, driver.id, tmp_path).pages
    assert all(wanted in words([first]) for wanted in ("Attacks:", "Gore", "Why "))
    assert "A hook" in words(rest)


@pytest.mark.parametrize("order", EVERY_LAYOUT, ids=str)
@pytest.mark.parametrize("name", ["Żółć Ωμέγα Жуть", "<b>& affliction &amp;"])
def test_names_print_as_typed(driver, tmp_path, name, order):
    driver.create("khorne", name=name)
    assert name in words(pdf_of(driver.campaign, driver.id, tmp_path, **order).pages)


@pytest.mark.parametrize("order", EVERY_LAYOUT, ids=str)
def test_endless_names_and_notes_stay_on_the_page(driver, order):
    driver.lead("khorne", 1)
    endless = "Grald the " + "very " * 900 + "x" * 900
    renamed = (
        evolve(each, name=endless, career=endless, notes=endless, public_notes=endless)
        for each in driver.campaign.subjects.values()
    )
    campaign = evolve(driver.campaign.with_subjects(*renamed), name=endless)
    for page in job(campaign, driver.id, **order).pages:
        assert_tidy(page)


def test_long_text_runs_over_pages_that_say_whose_they_are(driver, tmp_path):
    driver.create("khorne", name="Grald")
    text = "x" * 80 + " and then more words" * 900 + " ENDMARK"
    driver.play(edits.Give(driver.id, Kind.GIFT, "Saga", text))
    campaign = driver.campaign.with_subjects(evolve(driver.champion, notes="A line.\n" * 150))
    laid_out = job(campaign, driver.id).pages
    pages = pdf_of(campaign, driver.id, tmp_path).pages
    assert len(pages) == len(laid_out) > 2
    assert "ENDMARK" in words(pages)
    assert all("Grald, continued" in words([page]) for page in pages[1:])
    for page in laid_out:
        assert_tidy(page)


def test_history_is_an_optional_page(driver, tmp_path):
    driver.create("khorne").reward(64)
    pages = pdf_of(driver.campaign, driver.id, tmp_path, left_out=frozenset()).pages
    assert (len(pages), "Reward 1: D100 64" in words(pages[1:])) == (2, True)


def test_an_unwritable_path_gets_a_plain_message(driver, tmp_path):
    with pytest.raises(UserError, match=r"sheet\.pdf: cannot be written"):
        pdf_of(driver.create("khorne").campaign, driver.id, tmp_path / "missing")
