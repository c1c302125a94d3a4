import re
import shutil
from urllib.parse import unquote

import pytest
from attrs import evolve
from markdown_it import MarkdownIt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QCheckBox, QMessageBox

from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.champions.commands.edits import SetHouseRules
from chaos_sheet.domain.games.champions.house_rules import HouseRules
from chaos_sheet.domain.games.champions.sheets.describe import describe
from tests.helpers import FORMAT_1, tick

OK = QMessageBox.StandardButton.Ok


@pytest.fixture
def app(app, tmp_path):
    app.start(shutil.copy(FORMAT_1 / "champions.toml", tmp_path / "example.toml"))
    app.workspace.go_to(app.document.campaign.under(None)[1].id)
    return app


def export(app, name, path, secrets=False):
    app.paths = [path]
    getattr(app.window.sharing, name).trigger()
    if name in ("picture", "warband"):
        include = app.dialog.findChild(QCheckBox)
        assert (include.text(), include.isChecked()) == ("Include &secrets", False)
        include.setChecked(secrets)
        app.click(app.dialog.ok)
    return path


def test_a_stat_block_is_copied_without_his_secrets(app):
    for action, wanted in (("copy_text", "Chaos Armour ×2: 2"), ("copy_markdown", "| M | WS |")):
        getattr(app.window.sharing, action).trigger()
        text = QApplication.clipboard().text()
        assert "Grakhash" in text and wanted in text and app.champion.notes not in text
    QApplication.clipboard().clear()


def test_a_note_keeps_all_but_simple_markdown_as_text(app, tmp_path):
    typed = [
        "#marsh <b>x</b> 2*3*4 [[b]] ![](c) `d` | &amp;",
        "+ two",
        "> three",
        "===",
        "$4 ==5==",
    ]
    app.document.edit_subject(
        "Notes", evolve(app.champion, name="A|<i>_b_", notes="\n\n".join(typed))
    )
    tokens = MarkdownIt("js-default", {"html": True}).parse(
        export(app, "note", tmp_path / "a.md").read_text("utf-8")
    )
    said = ["".join(part.content for part in token.children) for token in tokens if token.children]
    assert said[0].startswith("A|<i>_b_") and set(typed) <= set(said) and "The Stormclaws" in said


def test_a_campaign_becomes_linked_notes_and_overwrites_none(app, tmp_path):
    first, _, third, fourth, *_ = app.document.campaign.under(None)
    awkward = (
        evolve(each, name=name, epithet="")
        for each, name in ((first, "../con"), (third, "chronicle"), (fourth, "CON"))
    )
    app.document.commit("Rename", Outcome(app.document.campaign.with_subjects(*awkward), ""))
    backup_store = tmp_path / "vault"
    backup_store.mkdir()
    for _ in range(2):
        export(app, "notes", backup_store)
    assert sorted(each.name for each in backup_store.iterdir()) == [
        "The Troll Winter",
        "The Troll Winter (2)",
    ]
    notes = list((backup_store / "The Troll Winter").glob("*.md"))
    assert len({note.name.casefold() for note in notes}) == 8
    links = [
        unquote(link)
        for note in notes
        for link in re.findall(r"\]\((.+?)\)", note.read_text("utf-8"))
    ]
    assert len(links) > 15 and all(
        (backup_store / "The Troll Winter" / link).is_file() for link in links
    )


def test_pictures_and_a_round_token(app, tmp_path):
    sheet, poster, token = (
        QImage(str(export(app, name, tmp_path / f"{name}.png")))
        for name in ("picture", "poster", "token")
    )
    assert sheet.width() == poster.width() == 1600 and sheet.height() > poster.height() > 1000
    assert token.size().toTuple() == (512, 512)
    assert [token.pixelColor(*at).alpha() for at in ((20, 20), (256, 10), (256, 256))] == [
        0,
        255,
        255,
    ]


def test_a_warband_moves_to_another_campaign(app, tmp_path):
    before = describe(app.document.campaign, app.champion.id)
    path = export(app, "warband", tmp_path / "grakhash.toml")
    assert "Lascise Honey" not in path.read_text("utf-8")
    app.document.new()
    for _ in range(2):
        export(app, "import_", path)
    assert len(app.document.campaign.under(None)) == 2 and app.champion.state.sponsor is None
    after = describe(app.document.campaign, app.champion.id)
    assert (after.title, after.stat_line) == (before.title, before.stat_line)
    members = [[m.digest for s in sheet.sections for m in s.members] for sheet in (before, after)]
    assert members[0] == members[1] != []
    app.document.save(tmp_path / "other.toml")
    app.menus.undo.trigger()
    assert len(app.document.campaign.under(None)) == 1
    assert len(app.start(tmp_path / "other.toml").document.campaign.under(None)) == 2


@pytest.mark.parametrize("day", [2, 1000])
def test_an_import_takes_the_new_campaigns_calendar_and_caps(app, tmp_path, day):
    source = app.document.campaign
    skeleton = source.under(None)[4]
    app.document.save(tmp_path / "winter.toml")
    app.document.new()
    app.document.run("Caps", SetHouseRules(HouseRules(capped=True)))
    app.document.run("Date", app.document.date_command(day))
    export(app, "import_", tmp_path / "winter.toml")
    assert not app.dialog.ok.isEnabled()
    tick(app.dialog.warbands, skeleton.name)
    app.answers = [OK]
    app.click(app.dialog.ok)
    assert len(app.document.campaign.under(None)) == 1
    assert day - app.champion.fate_day == source.day - skeleton.fate_day
    assert all(each.state.capped for each in app.document.campaign.subjects.values())


def test_failures_are_told_and_lose_nothing(app, tmp_path):
    app.document.save(tmp_path / "c.toml")
    saved, campaign = (tmp_path / "c.toml").read_bytes(), app.document.campaign
    (tmp_path / "bad.toml").write_text('name = "Gra')
    app.answers = [OK] * 4
    export(app, "warband", tmp_path / "c.toml")
    export(app, "token", tmp_path / "gone" / "a.png")
    export(app, "notes", tmp_path / "gone")
    export(app, "import_", tmp_path / "bad.toml")
    causes = "is the open campaign", "a.png: cannot be", "Winter: cannot be", "bad.toml: line 1"
    assert all(cause in said for cause, said in zip(causes, app.messages, strict=True))
    assert ((tmp_path / "c.toml").read_bytes(), app.document.campaign) == (saved, campaign)


def look_alike(first_path, second_path):
    """Whether only the edges of letters differ, as they do when Qt has emptied its font cache."""
    first = QImage(str(first_path))
    second = QImage(str(second_path))
    with QPainter(first) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
        painter.drawImage(0, 0, second)
    differences = first.convertToFormat(QImage.Format.Format_Grayscale8)
    return first.size() == second.size() and max(differences.constBits()) < 64


def test_secret_notes_leave_only_when_asked_for_or_as_markdown(app, tmp_path):
    follower = app.document.campaign.under(app.champion.id)[0]
    app.document.edit_subject("Notes", evolve(follower, notes="A traitor."))
    app.workspace.go_to(follower.owner)
    app.document.edit_subject("Notes", evolve(app.champion, notes="Fears cats.\n" * 20))
    app.document.add_record("He is the baron's son.", (app.champion.id,))
    secrets = "Fears cats.", "A traitor.", "the baron's son"
    plain = export(app, "warband", tmp_path / "a.toml").read_text("utf-8")
    whole = export(app, "warband", tmp_path / "b.toml", secrets=True).read_text("utf-8")
    assert [(secret in plain, secret in whole) for secret in secrets] == [(False, True)] * 3
    assert "Fears cats" in export(app, "note", tmp_path / "a.md").read_text("utf-8")
    without = export(app, "picture", tmp_path / "a.png")
    assert not look_alike(without, export(app, "picture", tmp_path / "b.png", secrets=True))
    app.document.edit_subject("Notes", evolve(app.champion, notes="Something else."))
    assert look_alike(without, export(app, "picture", tmp_path / "c.png"))


def test_he_is_told_what_stayed_behind(app, tmp_path):
    app.document.save(tmp_path / "winter.toml")
    app.document.new()
    export(app, "import_", tmp_path / "winter.toml")
    tick(app.dialog.warbands, "Xyrakh")
    app.answers = [OK]
    app.click(app.dialog.ok)
    assert "Xyrakh's rival, Vurmula." in app.messages[0]
    assert "Battle at the Old Barrow (Day 31)" in app.messages[0]
