import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.house_rules import house_rules
from chaos_sheet.domain.champions.plays import MeetFate
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.terms import Fate
from tests.support import load_campaign

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def rivals(gm, bench):
    grald = bench.lead("khorne", 1, name="Grald").id
    vael = bench.lead("slaanesh", name="Vael").id
    gm.start().adopt(bench)
    return grald, vael


def tick(gm, view, row):
    gm.activate(view.window())
    view.setFocus()
    view.setCurrentIndex(view.model().index(row, 0))
    gm.press(Qt.Key.Key_Space)


def rewards(gm, id):
    return gm.desk.campaign.subjects[id].standing.rewards - 2


def chronicle(gm):
    view = gm.workspace.views["Chronicle"]
    if not view.isVisible():
        gm.click(gm.tree.views["Chronicle"])
    return view


def test_a_battle_from_the_form_to_the_chronicle_is_one_undo_step(gm, rivals):
    grald, vael = rivals
    before, [unit] = gm.desk.campaign, gm.desk.campaign.under(grald)
    gm.champions.battle.trigger()
    form = gm.dialog
    assert not form.ok.isEnabled()
    tick(gm, form.list, 0)
    tick(gm, form.list, 1)
    form.day.setValue(12)
    form.place.setText("Red Ford")
    form.winner.setCurrentIndex(1)
    form.forms[grald].deeds["Kill a Slaaneshi"].setValue(3)
    form.forms[grald].casualties[unit.id].setValue(1)
    form.forms[vael].award.setValue(0.5)
    assert [p.plain for p in form.list.passages.rows] == [
        "Grald\nSide A: 2 to roll",
        "Vael\nSide B: 0 to roll, holds ½",
    ]
    gm.click(form.ok)
    gm.dialog.done(0)
    assert (gm.dialog, gm.desk.campaign) == (form, before)
    gm.click(form.ok)
    gm.click(gm.dialog.play_out)
    gm.click(gm.dialog.finish)
    assert (gm.dialog, rewards(gm, grald), gm.tree.day.value()) == (None, 2, 12)
    view = chronicle(gm)
    view.battle.setCurrentIndex(1)
    assert view.table.lines.rows[-1].what == "Battle at Red Ford: Grald against Vael. Won by Grald."
    view.who.setCurrentIndex(2)
    assert [line.who for line in view.table.lines.rows] == ["Vael", "Grald, Vael"]
    gm.menus.undo.trigger()
    assert gm.desk.campaign is before


def test_the_gms_own_entries(gm, rivals):
    view = chronicle(gm)
    view.who.setCurrentIndex(1)
    gm.enter("He was seen at the mill.", into=view.entry)
    gm.edit_cell(view.table, 0, 2)
    gm.enter("He burned the mill.")
    assert [(r.text, r.about) for r in gm.desk.campaign.records] == [
        ("He burned the mill.", rivals[:1])
    ]
    view.table.setCurrentIndex(view.table.lines.index(0, 1))
    gm.enter(into=view.table)
    assert (gm.champion.name, view.isVisible()) == ("Grald", False)
    chronicle(gm).table.setFocus()
    gm.press(Qt.Key.Key_Delete)
    assert gm.desk.campaign.records == ()


def test_tags_notes_and_rivals_can_be_searched_and_followed(gm, rivals):
    gm.type("marsh, singer", into=gm.page.tags)
    gm.type("Owes the miller.", into=gm.page.public_notes)
    gm.champions.champion.rival.trigger()
    gm.dialog.findChildren(QComboBox)[1].setCurrentIndex(1)
    gm.click(gm.dialog.ok)
    ties = gm.page.sections["ties"].list
    ties.setCurrentIndex(ties.model().index(0, 0))
    gm.enter(into=ties)
    assert [p.plain for p in ties.passages.rows] == ["Arch-enemy: Vael"]
    gm.press(Qt.Key.Key_F, CTRL)
    gm.type("#singer MILLER")
    gm.finish_searching()
    found = gm.workspace.views["Search"].sheets
    assert [p.plain.split()[0] for p in found.passages.rows] == ["Vael"]
    found.setCurrentIndex(found.model().index(0, 0))
    gm.enter(into=found)
    assert gm.champion.tags == ("marsh", "singer")


def test_sliding_back_to_print_and_copy_him_before_his_fate(gm, bench, tmp_path):
    bench.lead("khorne", 1, name="Grald").reward(64)
    bench.reward(1, script={homes.ATTRIBUTES: [245]})
    gm.start().adopt(bench)
    gm.workspace.history.slider.setFocus()
    gm.press(Qt.Key.Key_Left)
    assert gm.page.header.rank.text().startswith("Champion of Khorne")
    assert gm.page.header.name.isReadOnly()
    assert not gm.champions.champion.reward.isEnabled()
    gm.menus.print.trigger()
    gm.paths.append(tmp_path / "then.pdf")
    gm.click(gm.dialog.pdf_button)
    assert "Beastmen" in PdfReader(tmp_path / "then.pdf").pages[0].extract_text()
    gm.click(gm.workspace.copy)
    assert (gm.champion.can_be_rewarded, gm.champion.standing.value(Stat.S)) == (True, 7)
    assert gm.desk.campaign.subjects[bench.id].standing.fate is Fate.SPAWN


def test_one_reward_is_rerolled_or_removed_from_the_history(gm, bench):
    bench.create("khorne").rewards(41, 54)
    gm.start().adopt(bench)
    history = gm.workspace.history.list
    history.setCurrentIndex(history.model().index(2, 0))
    assert not gm.champions.remove.isEnabled()
    history.setCurrentIndex(history.model().index(1, 0))
    gm.champions.reroll.trigger()
    gm.enter("64")
    gm.click(gm.dialog.play_out)
    gm.click(gm.dialog.finish)
    assert (gm.champion.standing.value(Stat.S), gm.champion.standing.held[homes.FRENZY]) == (7, 0)
    history.setCurrentIndex(history.model().index(1, 0))
    gm.champions.remove.trigger()
    assert "Chaos Steed removed" in history.passages.rows[0].plain
    assert "never came" in history.passages.rows[0].plain


def test_roll_several_keeps_those_ticked_and_honours_the_never_list(gm):
    gm.start().champions.champion.new.trigger()
    gm.click(gm.dialog.several)
    gallery = gm.dialog
    tick(gm, gallery.list, 1)
    first = gallery.candidates[1]
    gm.click(gallery.never)
    results = gm.dialog.results
    results.setData(results.index(0, 0), Qt.CheckState.Checked, Qt.ItemDataRole.CheckStateRole)
    gm.click(gm.dialog.ok)
    assert gallery.candidates[0] is first
    for candidate in gallery.candidates[1:]:
        throws = (
            t for step in candidate.campaign.subjects[candidate.subject].steps for t in step.throws
        )
        assert all(
            t.set_aside for t in throws if (t.table, t.result) == (homes.REWARDS, "Chaos Attribute")
        )
    tick(gm, gallery.list, 3)
    names = [each.campaign.subjects[each.subject].name for each in (first, gallery.candidates[3])]
    gm.click(gallery.ok)
    assert [each.name for each in gm.desk.campaign.under(None)] == names


def test_meanwhile_with_a_veto_is_one_undo_step(gm, rivals):
    grald, vael = rivals
    before = gm.desk.campaign
    gm.champions.meanwhile.trigger()
    dialog = gm.dialog
    dialog.battles.setValue(1)
    gm.click(dialog.roll)
    vaels = dialog.digest.passages.rows[1]
    tick(gm, dialog.digest, 0)
    assert (dialog.digest.passages.rows[1], gm.desk.campaign) == (vaels, before)
    gm.click(dialog.ok)
    after = gm.desk.campaign
    assert (after.day, after.subjects[grald]) == (31, before.subjects[grald])
    assert "Meanwhile" in [step.occasion for step in after.subjects[vael].steps]
    gm.menus.undo.trigger()
    assert gm.desk.campaign is before


def test_house_rules_are_saved_with_the_campaign(gm, rivals, tmp_path):
    gm.champions.house_rules.trigger()
    gm.dialog.numbers["attributes_for_spawn"].setValue(1)
    gm.dialog.switches["skill_loss"].setChecked(False)
    gm.dialog.year.setValue(365)
    gm.click(gm.dialog.ok)
    assert gm.page.header.forecast.text().endswith("becomes Spawn")
    gm.desk.save(tmp_path / "c.toml")
    saved = load_campaign(tmp_path / "c.toml")
    assert (saved.year, house_rules(saved).skill_loss) == (365, False)


def test_moving_the_date_crumbles_a_skeleton(gm, bench):
    bench.create("khorne").play(
        MeetFate(bench.id, Fate.DEAD, "Slain."), {"whim": [90], "rising": [1]}
    )
    gm.start().adopt(bench)
    assert gm.page.header.forecast.text() == "Crumbles on day 402"
    gm.tree.day.setValue(402)
    assert gm.champion.standing.fate is Fate.DEAD
    gm.tree.day.setValue(40)
    assert (gm.champion.standing.fate, gm.desk.campaign.day) == (Fate.SKELETON, 40)


def test_the_chronicle_leads_even_to_one_who_has_left(gm, rivals):
    [unit] = gm.desk.campaign.under(rivals[0])
    gm.tree.select(unit.id)
    gm.champions.retinue.dismiss.trigger()
    table = chronicle(gm).table
    table.setCurrentIndex(table.lines.index(0, 1))
    gm.enter(into=table)
    assert (gm.page.header.name.text(), gm.page.header.name.isReadOnly()) == (unit.name, True)
    assert gm.workspace.history.list.currentIndex().data().startswith("Dismissed")
    gm.click(gm.workspace.now)
    assert gm.page.header.name.text() == "Grald"


def test_a_prince_sponsors_a_champion(gm, bench):
    bench.create("nurgle").play(MeetFate(bench.id, Fate.DAEMON_PRINCE, "Raised."))
    gm.start().adopt(bench)
    gm.champions.champion.sponsor.trigger()
    gm.click(gm.dialog.roll)
    assert (gm.champion.standing.sponsor, gm.champion.god.id) == (bench.id, "nurgle")


def test_the_example_opens_as_a_copy_and_shows_it_all_off(gm):
    gm.click(gm.start().shell.welcome.buttons[1])
    campaign = gm.desk.campaign
    assert (gm.desk.file, campaign) == (
        None,
        load_campaign(RESOURCES / "examples" / "champions.toml"),
    )
    standings = [each.standing for each in campaign.under(None)]
    assert {each.fate for each in standings} == {None, Fate.DAEMON_PRINCE, Fate.SKELETON, Fate.DEAD}
    assert any(each.sponsor for each in standings)
    assert any(each.succeeded for each in standings)
    assert sum(bool(record.sides) for record in campaign.records) == 3
