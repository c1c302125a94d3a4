import re
from urllib.parse import unquote

import pytest
from attrs import evolve
from markdown_it import MarkdownIt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QCheckBox, QMessageBox

from chaos_sheet.controllers.rolling import Outcome
from chaos_sheet.domain.champions.edits import SetHouseRules
from chaos_sheet.domain.champions.house_rules import HouseRules
from chaos_sheet.domain.champions.sheets.describe import describe
from tests.support import tick

OK = QMessageBox.StandardButton.Ok


@pytest.fixture
def gm(gm):
    gm.start().menus.example.trigger()
    gm.workspace.go_to(gm.desk.campaign.under(None)[1].id)
    return gm


def export(gm, name, path, secrets=False):
    gm.paths = [path]
    getattr(gm.shell.sharing, name).trigger()
    if name in ("picture", "warband"):
        include = gm.dialog.findChild(QCheckBox)
        assert (include.text(), include.isChecked()) == ("Include &secret notes", False)
        include.setChecked(secrets)
        gm.click(gm.dialog.ok)
    return path


def test_a_stat_block_is_copied_without_his_secrets(gm):
    for action, wanted in (("copy_text", "Chaos Armour ×2: 2"), ("copy_markdown", "| M | WS |")):
        getattr(gm.shell.sharing, action).trigger()
        text = QApplication.clipboard().text()
        assert "Grakhash" in text and wanted in text and gm.champion.notes not in text
    QApplication.clipboard().clear()


def test_a_note_keeps_typed_text_as_text(gm, tmp_path):
    typed = [
        "# <b>x</b> *a* [[b]] ![](c) `d` | &amp;",
        "1. one",
        "- two",
        "> three",
        "===",
        "$4 ==5==",
    ]
    gm.desk.revise("Notes", evolve(gm.champion, name="A|<i>_b_", notes="\n".join(typed)))
    tokens = MarkdownIt("js-default", {"html": True}).parse(
        export(gm, "note", tmp_path / "a.md").read_text("utf-8")
    )
    said = ["".join(part.content for part in token.children) for token in tokens if token.children]
    assert said[0].startswith("A|<i>_b_") and set(typed) <= set(said) and "The Stormclaws" in said


def test_a_campaign_becomes_linked_notes_and_overwrites_none(gm, tmp_path):
    first, _, third, fourth, *_ = gm.desk.campaign.under(None)
    awkward = (
        evolve(each, name=name, epithet="")
        for each, name in ((first, "../con"), (third, "chronicle"), (fourth, "CON"))
    )
    gm.desk.commit("Rename", Outcome(gm.desk.campaign.with_subjects(*awkward), ""))
    vault = tmp_path / "vault"
    vault.mkdir()
    for _ in range(2):
        export(gm, "notes", vault)
    assert sorted(each.name for each in vault.iterdir()) == [
        "The Troll Winter",
        "The Troll Winter (2)",
    ]
    notes = list((vault / "The Troll Winter").glob("*.md"))
    assert len({note.name.casefold() for note in notes}) == 8
    links = [
        unquote(link)
        for note in notes
        for link in re.findall(r"\]\((.+?)\)", note.read_text("utf-8"))
    ]
    assert len(links) > 15 and all((vault / "The Troll Winter" / link).is_file() for link in links)


def test_pictures_and_a_round_token(gm, tmp_path):
    sheet, poster, token = (
        QImage(str(export(gm, name, tmp_path / f"{name}.png")))
        for name in ("picture", "poster", "token")
    )
    assert sheet.width() == poster.width() == 1600 and sheet.height() > poster.height() > 1000
    assert token.size().toTuple() == (512, 512)
    assert [token.pixelColor(*at).alpha() for at in ((20, 20), (256, 10), (256, 256))] == [
        0,
        255,
        255,
    ]


def test_a_warband_moves_to_another_campaign(gm, tmp_path):
    before = describe(gm.desk.campaign, gm.champion.id)
    path = export(gm, "warband", tmp_path / "grakhash.toml")
    assert "Lascise Honey" not in path.read_text("utf-8")
    gm.desk.new()
    for _ in range(2):
        export(gm, "import_", path)
    assert len(gm.desk.campaign.under(None)) == 2 and gm.champion.standing.sponsor is None
    after = describe(gm.desk.campaign, gm.champion.id)
    assert (after.title, after.stat_line) == (before.title, before.stat_line)
    members = [[m.digest for s in sheet.sections for m in s.members] for sheet in (before, after)]
    assert members[0] == members[1] != []
    gm.desk.save(tmp_path / "other.toml")
    gm.menus.undo.trigger()
    assert len(gm.desk.campaign.under(None)) == 1
    assert len(gm.start(tmp_path / "other.toml").desk.campaign.under(None)) == 2


@pytest.mark.parametrize("day", [2, 1000])
def test_an_import_takes_the_new_campaigns_calendar_and_caps(gm, tmp_path, day):
    source = gm.desk.campaign
    skeleton = source.under(None)[4]
    gm.desk.save(tmp_path / "winter.toml")
    gm.desk.new()
    gm.desk.play("Caps", SetHouseRules(HouseRules(capped=True), 400))
    gm.desk.play("Date", gm.desk.dawn(day))
    export(gm, "import_", tmp_path / "winter.toml")
    assert not gm.dialog.ok.isEnabled()
    tick(gm.dialog.warbands, skeleton.name)
    gm.answers = [OK]
    gm.click(gm.dialog.ok)
    assert len(gm.desk.campaign.under(None)) == 1
    assert day - gm.champion.fate_day == source.day - skeleton.fate_day
    assert all(each.standing.capped for each in gm.desk.campaign.subjects.values())


def test_failures_are_told_and_lose_nothing(gm, tmp_path):
    gm.desk.save(tmp_path / "c.toml")
    saved, campaign = (tmp_path / "c.toml").read_bytes(), gm.desk.campaign
    (tmp_path / "bad.toml").write_text('name = "Gra')
    gm.answers = [OK] * 4
    export(gm, "warband", tmp_path / "c.toml")
    export(gm, "token", tmp_path / "gone" / "a.png")
    export(gm, "notes", tmp_path / "gone")
    export(gm, "import_", tmp_path / "bad.toml")
    causes = "is the open campaign", "a.png: cannot be", "Winter: cannot be", "bad.toml: line 1"
    assert all(cause in said for cause, said in zip(causes, gm.messages, strict=True))
    assert ((tmp_path / "c.toml").read_bytes(), gm.desk.campaign) == (saved, campaign)


def test_secret_notes_leave_only_when_asked_for_or_as_markdown(gm, tmp_path):
    follower = gm.desk.campaign.under(gm.champion.id)[0]
    gm.desk.revise("Notes", evolve(follower, notes="A traitor."))
    gm.workspace.go_to(follower.owner)
    gm.desk.revise("Notes", evolve(gm.champion, notes="Fears cats.\n" * 20))
    gm.desk.add_record("He is the baron's son.", (gm.champion.id,))
    secrets = "Fears cats.", "A traitor.", "the baron's son"
    plain = export(gm, "warband", tmp_path / "a.toml").read_text("utf-8")
    whole = export(gm, "warband", tmp_path / "b.toml", secrets=True).read_text("utf-8")
    assert [(secret in plain, secret in whole) for secret in secrets] == [(False, True)] * 3
    assert "Fears cats" in export(gm, "note", tmp_path / "a.md").read_text("utf-8")
    without = QImage(str(export(gm, "picture", tmp_path / "a.png")))
    assert without != QImage(str(export(gm, "picture", tmp_path / "b.png", secrets=True)))
    gm.desk.revise("Notes", evolve(gm.champion, notes="Something else."))
    assert without == QImage(str(export(gm, "picture", tmp_path / "c.png")))


def test_he_is_told_what_stayed_behind(gm, tmp_path):
    gm.desk.save(tmp_path / "winter.toml")
    gm.desk.new()
    export(gm, "import_", tmp_path / "winter.toml")
    tick(gm.dialog.warbands, "Xyrakh")
    gm.answers = [OK]
    gm.click(gm.dialog.ok)
    assert "Xyrakh's rival, Vurmula." in gm.messages[0]
    assert "Battle at the Old Barrow, on day 31" in gm.messages[0]
