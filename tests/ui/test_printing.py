from contextlib import closing
from statistics import median

import pytest
from attrs import evolve
from pypdfium2 import PdfDocument
from PySide6.QtWidgets import QMessageBox, QProgressDialog

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.games.champions.commands.career import Bestow
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.ui.shell import print_dialog
from chaos_sheet.ui.widgets import messages
from tests.helpers import tick
from tests.printing.helpers import assert_tidy, lines, squashed


def print_dialog_of(app):
    app.menus.print.trigger()
    return settled(app, app.dialog)


def settled(app, dialog):
    app.qtbot.waitUntil(lambda: dialog.is_laid_out)
    return dialog


def saved(app, path):
    app.paths = [path]
    app.click(app.dialog.pdf_button)
    with closing(PdfDocument(path.read_bytes())) as document:
        return [squashed(page.get_textpage().get_text_bounded()) for page in document]


@pytest.fixture
def example(app):
    app.start().menus.example.trigger()
    app.to_sheet()
    return app


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_long_text_across_pages_in_the_dark_theme(app, driver, tmp_path, paper):
    driver.create("khorne", {table_ids.RETINUE_CHECK: [1]}, loner=False, name="Grald")
    for n in range(39):
        driver.play(edits.Give(driver.id, Kind.GIFT, f"Reward {n}", "It does a thing. " * (n % 7)))
    saga = ("q" * 80 + " and more of the saga" * 150)[:2992] + " ENDMARK"
    driver.play(edits.Give(driver.id, Kind.GIFT, "Saga", saga))
    while len(driver.followers) < 25:
        driver.play(Bestow(driver.id, table_ids.RETINUE), {table_ids.RETINUE: [1]})
    named = [evolve(each, name=f"Band {n}") for n, each in enumerate(driver.followers)]
    driver.campaign = driver.campaign.with_subjects(*named)
    app.start().adopt(driver)
    app.window.set_theme("dark")
    dialog = print_dialog_of(app)
    dialog.paper.setCurrentText(paper)
    previewed = settled(app, dialog).preview.pages
    texts = saved(app, tmp_path / "grald.pdf")

    assert len(texts) == len(previewed) > 2
    assert "ENDMARK" in "".join(texts) and "q" * 80 in "".join(texts)
    assert all("Grald,continued" in text for text in texts[1:])
    for page, text in zip(previewed, texts, strict=True):
        assert_tidy(page)
        assert sorted(text) == sorted(squashed("".join(words for words, _ in lines(page))))
        said = [words for words, _ in lines(page)]
        bands = [words for words in said if words.startswith("Band ")]
        assert len(bands) == sum("Attacks: " in w and "a round" not in w for w in said)
    with closing(PdfDocument((tmp_path / "grald.pdf").read_bytes())) as document:
        greys = bytes(document[1].render(grayscale=True).buffer)
    assert min(greys) < 40 and median(greys) == 255


def test_every_layout_reaches_a_pdf_with_the_previews_pages(example, tmp_path):
    app = example
    for number in range(10):
        dialog = print_dialog_of(app)
        dialog.kind.setCurrentIndex(number)
        dialog.all.click()
        previewed = len(settled(app, dialog).preview.pages)
        assert dialog.count.text().startswith(f"{previewed} page")
        assert len(saved(app, tmp_path / f"{number}.pdf")) == previewed > 0


def test_choices_are_remembered(example, tmp_path):
    app = example
    dialog = print_dialog_of(app)
    first, _, other, *_ = (option.label.split()[0] for option in dialog.warbands.rows)
    tick(dialog.warbands, other)
    dialog.kind.setCurrentText("Cards")
    dialog.paper.setCurrentText("Letter")
    dialog.save_ink.setChecked(True)
    tick(settled(app, dialog).sections, "Secret notes", False)
    ticked = dialog.warbands.ticked
    dialog.reject()

    app.start().menus.example.trigger()
    app.to_sheet()
    dialog = print_dialog_of(app)
    shown = dialog.kind.currentText(), dialog.paper.currentText(), dialog.save_ink.isChecked()
    assert (shown, dialog.warbands.ticked) == (("Cards", "Letter", True), ticked)
    text = "".join(saved(app, tmp_path / "cards.pdf"))
    assert first in text and other in text and "SECRET" not in text

    other = app.document.campaign.under(None)[1].id
    app.workspace.go_to(other)
    assert print_dialog_of(app).warbands.ticked == (other,)


def test_with_nobody_ticked_there_is_nothing_to_print(example):
    dialog = print_dialog_of(example)
    example.click(dialog.none)
    assert not (
        dialog.pdf_button.isEnabled() or dialog.print_button.isEnabled() or dialog.preview.pages
    )


def test_an_empty_campaign_offers_blank_sheets(app, tmp_path):
    dialog = print_dialog_of(app.start())
    for unwanted in ("Retinue sheet", "Chaos Warband sheet"):
        tick(dialog.sections, unwanted, False)
    [text] = saved(app, tmp_path / "blank.pdf")
    assert "ChampionofChaos" in text


def test_a_long_job_shows_progress_and_can_be_cancelled(example, tmp_path, monkeypatch):
    app, dialog = example, print_dialog_of(example)
    monkeypatch.setattr(print_dialog, "_SLICE_SECONDS", 0)
    dialog.all.click()
    assert dialog.busy.isVisible() and 0 < dialog.busy.value() < dialog.busy.maximum()
    for wait in ("_SHOW_DELAY", "_UPDATE_INTERVAL"):
        monkeypatch.setattr(messages, wait, -1)
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda box: box.value() > 1)
    for _ in ("while laying out", "while writing"):
        app.paths = [tmp_path / "never.pdf"]
        dialog.pdf_button.click()
        assert dialog.isVisible() and not list(tmp_path.glob("*.pdf"))
        assert len({page.title for page in settled(app, dialog).preview.pages}) == 10


def test_an_unwritable_path_gets_a_plain_message(example, tmp_path):
    app, dialog = example, print_dialog_of(example)
    app.paths, app.answers = [tmp_path / "gone" / "a.pdf"], [QMessageBox.StandardButton.Ok]
    app.click(dialog.pdf_button)
    assert "a.pdf: cannot be written: No such file or directory." in app.messages[0]
    assert dialog.isVisible()


def test_winding_one_champion_back_prints_nobody_elses_past(example):
    example.workspace.history.slider.setValue(3)
    assert [each.id for each in print_dialog_of(example).warbands.rows] == [example.champion.id]
