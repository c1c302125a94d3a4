from itertools import combinations

import pytest
from attrs import evolve
from pypdf import PdfReader
from PySide6.QtCore import QRectF

from chaos_sheet.controllers.print_job import PrintJob, sheets_of
from chaos_sheet.domain.champions import edits
from chaos_sheet.domain.champions.terms import GIFTS, Kind
from chaos_sheet.errors import UserError
from chaos_sheet.printing.marks import TextLine
from chaos_sheet.printing.pages import MARGIN
from tests.support import rolled

pytestmark = pytest.mark.usefixtures("qapp")


def pdf_of(campaign, id, path, paper="a4", history=False):
    PrintJob(sheets_of(campaign, [id], history), paper).save_pdf(path / "sheet.pdf")
    return PdfReader(path / "sheet.pdf", strict=True)


def words(pages):
    return " ".join(word for page in pages for word in page.extract_text().split())


def assert_tidy(page):
    inside = QRectF(0, 0, page.size.width(), page.size.height()).adjusted(
        MARGIN - 1, MARGIN - 1, 1 - MARGIN, 1 - MARGIN + 10
    )
    assert all(inside.contains(mark.box) for mark in page.marks if not mark.box.isEmpty())
    lines = [mark.box.adjusted(1, 1, -1, -1) for mark in page.marks if isinstance(mark, TextLine)]
    assert not any(a.intersects(b) for a, b in combinations([b for b in lines if b.isValid()], 2))
    assert len(lines) > 4


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_page_has_all_that_is_needed_at_the_table(bench, tmp_path, paper, size):
    bench.create("slaanesh", {"skill-loss": [1, 1]}, name="Vael").reward(
        91, script={"skill-loss": [1]}
    )
    bench.attribute("horns")
    bench.reward(86, script={"hounds": [1], "skill-loss": [1]})
    [page] = pdf_of(bench.campaign, bench.id, tmp_path, paper).pages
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
def test_seeded_champions_lay_out_tidily_and_six_rewards_normally_take_one_page(paper):
    lengths = []
    for seed in range(30):
        outcome = rolled(seed, loner=seed % 3 > 0)
        pages = PrintJob(sheets_of(outcome.campaign, [outcome.subject]), paper).pages
        for page in pages:
            assert_tidy(page)
        if len(outcome.campaign.subjects) < 4:
            lengths.append(len(pages))
    assert lengths.count(1) >= 0.8 * len(lengths)


@pytest.mark.parametrize("seed", range(6))
def test_every_gift_and_attribute_can_be_found_in_the_pdf(tmp_path, seed):
    outcome = rolled(seed, rewards=10)
    text = words(pdf_of(outcome.campaign, outcome.subject, tmp_path).pages).replace(" ", "")
    for each in (
        outcome.campaign.subjects[outcome.subject],
        *outcome.campaign.all_under(outcome.subject),
    ):
        for holding in each.standing.of_kind(Kind.ATTRIBUTE, *GIFTS):
            assert holding.name.replace(" ", "") in text


def test_names_print_as_typed(bench, tmp_path):
    name = "Żółć Ωμέγα Жуть <b>&amp; affliction"
    bench.create("khorne", name=name)
    assert name in words(pdf_of(bench.campaign, bench.id, tmp_path).pages)


def test_long_text_runs_over_pages_that_say_whose_they_are(bench, tmp_path):
    bench.create("khorne", name="Grald")
    text = "x" * 80 + " and then more words" * 900 + " ENDMARK"
    bench.play(edits.Give(bench.id, Kind.GIFT, "Saga", text))
    campaign = bench.campaign.with_subjects(evolve(bench.champion, notes="A line.\n" * 150))
    job = PrintJob(sheets_of(campaign, [bench.id]), "a4")
    pages = pdf_of(campaign, bench.id, tmp_path).pages
    assert len(pages) == len(job.pages) > 2
    assert "ENDMARK" in words(pages)
    assert all("Grald, continued" in words([page]) for page in pages[1:])
    for page in job.pages:
        assert_tidy(page)


def test_history_is_an_optional_page(bench, tmp_path):
    bench.create("khorne").reward(64)
    pages = pdf_of(bench.campaign, bench.id, tmp_path, history=True).pages
    assert (len(pages), "Reward 1: D100 64" in words(pages[1:])) == (2, True)


def test_an_unwritable_path_gets_a_plain_message(bench, tmp_path):
    with pytest.raises(UserError, match=r"sheet\.pdf: cannot be written"):
        pdf_of(bench.create("khorne").campaign, bench.id, tmp_path / "missing")
