import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import MeetFate
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.wfrp.fight.record import FOES, PARTY
from chaos_sheet.domain.wfrp.profile import Stat
from tests.helpers import load_campaign

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def rivals(app, driver):
    grald = driver.lead("khorne", 1, name="Grald").id
    vael = driver.lead("slaanesh", name="Vael").id
    app.start().adopt(driver)
    return grald, vael


def tick(app, view, row):
    app.activate(view.window())
    view.setFocus()
    view.setCurrentIndex(view.model().index(row, 0))
    app.press(Qt.Key.Key_Space)


def rewards(app, id):
    return app.document.campaign.subjects[id].state.rewards - 2


def chronicle(app):
    view = app.workspace.views["Chronicle"]
    if not view.isVisible():
        app.click(app.tree.views["Chronicle"])
    return view


def test_a_battle_from_the_form_to_the_chronicle_is_one_undo_step(app, rivals):
    grald, vael = rivals
    before, [unit] = app.document.campaign, app.document.campaign.under(grald)
    app.champions.battle.trigger()
    form = app.dialog
    assert not form.ok.isEnabled()
    tick(app, form.list, 0)
    tick(app, form.list, 1)
    form.day.setValue(12)
    form.place.setText("Red Ford")
    form.winner.setCurrentIndex(1)
    form.forms[grald].deeds["Kill a Slaaneshi"].setValue(3)
    form.forms[grald].casualties[unit.id].setValue(1)
    form.forms[vael].award.setValue(0.5)
    assert [p.plain for p in form.list.items.rows] == [
        "Grald\nSide A: 2 to roll",
        "Vael\nSide B: 0 to roll, holds ½",
    ]
    app.click(form.ok)
    app.dialog.done(0)
    assert (app.dialog, app.document.campaign) == (form, before)
    app.click(form.ok)
    app.click(app.dialog.play_out)
    app.click(app.dialog.finish)
    assert (app.dialog, rewards(app, grald), app.tree.day.value()) == (None, 2, 12)
    view = chronicle(app)
    view.battle.setCurrentIndex(1)
    outcome = view.list.sentences[0]
    assert view.list.items.rows[0].plain == f"Day 12: Battle at Red Ford\n{outcome.text}"
    assert re.match(r"Grald \w+ Vael at Red Ford", outcome.text)
    view.who.setCurrentIndex(2)
    first, grudge = view.list.sentences
    assert first == outcome
    assert re.fullmatch(r"Vael .* Grald.* for the defeat at Red Ford\.", grudge.text)
    app.menus.undo.trigger()
    assert app.document.campaign is before


def test_the_gms_own_entries(app, rivals):
    view = chronicle(app)
    view.who.setCurrentIndex(1)
    app.enter("He was seen at the mill.", into=view.entry)
    view.list.make_current(view.list.sentences[-1])
    app.enter(into=view.list)
    app.dialog.text.setPlainText("He burned the mill.")
    app.click(app.dialog.ok)
    assert [(r.text, r.about) for r in app.document.campaign.records] == [
        ("He burned the mill.", rivals[:1])
    ]
    view.list.go.trigger()
    assert (app.champion.name, view.isVisible()) == ("Grald", False)
    chronicle(app).list.setFocus()
    app.press(Qt.Key.Key_Delete)
    assert app.document.campaign.records == ()


def test_tags_notes_and_rivals_can_be_searched_and_followed(app, rivals):
    app.type("marsh, singer", into=app.page.tags)
    app.type("Owes the miller.", into=app.page.public_notes)
    app.champions.champion.rival.trigger()
    app.dialog.findChildren(QComboBox)[1].setCurrentIndex(1)
    app.click(app.dialog.ok)
    ties = app.page.sections["ties"].list
    ties.setCurrentIndex(ties.model().index(0, 0))
    app.enter(into=ties)
    assert [p.plain for p in ties.items.rows] == ["Arch-enemy: Vael"]
    app.press(Qt.Key.Key_F, CTRL)
    app.type("#singer MILLER")
    app.finish_searching()
    found = app.workspace.views["Search"].sheets
    assert [p.plain.split()[0] for p in found.items.rows] == ["Vael"]
    found.setCurrentIndex(found.model().index(0, 0))
    app.enter(into=found)
    assert app.champion.tags == ("marsh", "singer")


def test_sliding_back_to_print_and_copy_him_before_his_fate(app, driver, tmp_path):
    driver.lead("khorne", 1, name="Grald").reward(64)
    driver.reward(1, script={table_ids.ATTRIBUTES: [245]})
    app.start().adopt(driver)
    app.workspace.history.slider.setFocus()
    app.press(Qt.Key.Key_Left)
    assert app.page.header.rank.text().startswith("Champion of Khorne")
    assert app.page.header.name.isReadOnly()
    assert not app.champions.champion.reward.isEnabled()
    app.menus.print.trigger()
    app.paths.append(tmp_path / "then.pdf")
    app.click(app.dialog.pdf_button)
    assert "Beastmen" in PdfReader(tmp_path / "then.pdf").pages[0].extract_text()
    app.click(app.workspace.copy)
    assert (app.champion.can_be_rewarded, app.champion.state.value(Stat.S)) == (True, 7)
    assert app.document.campaign.subjects[driver.id].state.fate is Fate.SPAWN


def test_one_reward_is_rerolled_or_removed_from_the_history(app, driver):
    driver.create("khorne").rewards(41, 54)
    app.start().adopt(driver)
    history = app.workspace.history.list
    history.setCurrentIndex(history.model().index(2, 0))
    assert not app.champions.remove.isEnabled()
    history.setCurrentIndex(history.model().index(1, 0))
    app.champions.reroll.trigger()
    app.enter("64")
    app.click(app.dialog.play_out)
    app.click(app.dialog.finish)
    assert (app.champion.state.value(Stat.S), app.champion.state.held[table_ids.FRENZY]) == (
        7,
        0,
    )
    history.setCurrentIndex(history.model().index(1, 0))
    app.champions.remove.trigger()
    assert "Chaos Steed removed" in history.items.rows[0].plain
    assert "never came" in history.items.rows[0].plain


def test_roll_several_keeps_those_ticked_and_honours_the_never_list(app):
    app.start().champions.champion.new.trigger()
    app.click(app.dialog.several)
    gallery = app.dialog
    tick(app, gallery.list, 1)
    first = gallery.candidates[1]
    app.click(gallery.never)
    results = app.dialog.results
    results.setData(results.index(0, 0), Qt.CheckState.Checked, Qt.ItemDataRole.CheckStateRole)
    app.click(app.dialog.ok)
    assert gallery.candidates[0] is first
    for candidate in gallery.candidates[1:]:
        throws = (
            t for step in candidate.campaign.subjects[candidate.subject].steps for t in step.throws
        )
        assert all(
            t.set_aside
            for t in throws
            if (t.table, t.result) == (table_ids.REWARDS, "Chaos Attribute")
        )
    tick(app, gallery.list, 3)
    names = [each.campaign.subjects[each.subject].name for each in (first, gallery.candidates[3])]
    for _ in ("a click", "and one that was already on its way"):
        gallery.ok.click()
    assert [each.name for each in app.document.campaign.under(None)] == names


def test_house_rules_are_saved_with_the_campaign(app, rivals, tmp_path):
    app.champions.house_rules.trigger()
    app.dialog.numbers["attributes_for_spawn"].setValue(1)
    app.dialog.switches["skill_loss"].setChecked(False)
    app.click(app.dialog.ok)
    assert app.page.header.forecast.text().endswith("becomes Spawn")
    app.document.save(tmp_path / "c.toml")
    saved = load_campaign(tmp_path / "c.toml")
    assert not house_rules(saved).skill_loss


def test_moving_the_date_crumbles_a_skeleton(app, driver):
    driver.create("khorne").play(
        MeetFate(driver.id, Fate.DEAD, "Slain."), {"whim": [90], "rising": [1]}
    )
    app.start().adopt(driver)
    assert app.page.header.forecast.text() == "Crumbles on day 402"
    app.tree.day.setValue(402)
    assert app.champion.state.fate is Fate.DEAD
    app.tree.day.setValue(40)
    assert (app.champion.state.fate, app.document.campaign.day) == (Fate.SKELETON, 40)


def test_the_chronicle_leads_even_to_one_who_has_left(app, rivals):
    [unit] = app.document.campaign.under(rivals[0])
    app.tree.select(unit.id)
    app.champions.retinue.dismiss.trigger()
    lines = chronicle(app).list
    lines.make_current(lines.sentences[-1])
    app.enter(into=lines)
    assert (app.page.header.name.text(), app.page.header.name.isReadOnly()) == (unit.name, True)
    assert app.workspace.history.list.currentIndex().data().startswith("Dismissed")
    app.click(app.workspace.now)
    assert app.page.header.name.text() == "Grald"


def test_a_prince_sponsors_a_champion(app, driver):
    driver.create("nurgle").play(MeetFate(driver.id, Fate.DAEMON_PRINCE, "Raised."))
    app.start().adopt(driver)
    app.champions.champion.sponsor.trigger()
    assert app.dialog.width() > app.dialog.gods.minimumWidth()
    app.click(app.dialog.roll)
    assert (app.champion.state.sponsor, app.champion.god.id) == (driver.id, "nurgle")


def test_the_example_opens_as_a_copy_and_shows_it_all_off(app):
    app.click(app.start().window.welcome.buttons[2])
    campaign = app.document.campaign
    assert (app.document.file, campaign) == (
        None,
        load_campaign(RESOURCES / "examples" / "champions.toml"),
    )
    standings = [each.state for each in campaign.under(None)]
    assert {each.fate for each in standings} == {None, Fate.DAEMON_PRINCE, Fate.SKELETON, Fate.DEAD}
    assert any(each.sponsor for each in standings)
    assert any(each.succeeded for each in standings)
    assert sum(bool(record.sides) for record in campaign.records) == 4
    assert campaign.world.rumours and any(place.holder for place in campaign.world.places)
    assert len(encounter.side_of(campaign, PARTY)) == 4 and encounter.side_of(campaign, FOES)
