import pytest
from attrs import evolve
from pypdf import PdfReader

from chaos_sheet.domain.champions import edits
from chaos_sheet.domain.champions.terms import Kind
from chaos_sheet.errors import UserError
from tests.printing.proofs import EVERY_LAYOUT, assert_tidy, job
from tests.support import rolled

pytestmark = pytest.mark.usefixtures("qapp")


def pdf_of(campaign, id, path, paper="a4", **order):
    job(campaign, id, paper=paper, **order).save_pdf(path / "sheet.pdf")
    return PdfReader(path / "sheet.pdf", strict=True)


def words(pages):
    return " ".join(word for page in pages for word in page.extract_text().split())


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
def test_six_rewards_normally_take_one_page(paper):
    loners = (rolled(seed, loner=True) for seed in range(30))
    lengths = [
        len(job(each.campaign, each.subject, paper=paper).pages)
        for each in loners
        if len(each.campaign.subjects) < 4
    ]
    assert lengths.count(1) >= 0.8 * len(lengths)


@pytest.mark.parametrize("order", EVERY_LAYOUT, ids=str)
@pytest.mark.parametrize("name", ["Żółć Ωμέγα Жуть", "<b>& affliction &amp;"])
def test_names_print_as_typed(bench, tmp_path, name, order):
    bench.create("khorne", name=name)
    assert name in words(pdf_of(bench.campaign, bench.id, tmp_path, **order).pages)


@pytest.mark.parametrize("order", EVERY_LAYOUT, ids=str)
def test_endless_names_and_notes_stay_on_the_page(bench, order):
    bench.lead("khorne", 1)
    endless = "Grald the " + "very " * 900 + "x" * 900
    renamed = (
        evolve(each, name=endless, career=endless, notes=endless, public_notes=endless)
        for each in bench.campaign.subjects.values()
    )
    campaign = evolve(bench.campaign.with_subjects(*renamed), name=endless)
    for page in job(campaign, bench.id, **order).pages:
        assert_tidy(page)


def test_long_text_runs_over_pages_that_say_whose_they_are(bench, tmp_path):
    bench.create("khorne", name="Grald")
    text = "x" * 80 + " and then more words" * 900 + " ENDMARK"
    bench.play(edits.Give(bench.id, Kind.GIFT, "Saga", text))
    campaign = bench.campaign.with_subjects(evolve(bench.champion, notes="A line.\n" * 150))
    laid_out = job(campaign, bench.id).pages
    pages = pdf_of(campaign, bench.id, tmp_path).pages
    assert len(pages) == len(laid_out) > 2
    assert "ENDMARK" in words(pages)
    assert all("Grald, continued" in words([page]) for page in pages[1:])
    for page in laid_out:
        assert_tidy(page)


def test_history_is_an_optional_page(bench, tmp_path):
    bench.create("khorne").reward(64)
    pages = pdf_of(bench.campaign, bench.id, tmp_path, left_out=frozenset()).pages
    assert (len(pages), "Reward 1: D100 64" in words(pages[1:])) == (2, True)


def test_an_unwritable_path_gets_a_plain_message(bench, tmp_path):
    with pytest.raises(UserError, match=r"sheet\.pdf: cannot be written"):
        pdf_of(bench.create("khorne").campaign, bench.id, tmp_path / "missing")
