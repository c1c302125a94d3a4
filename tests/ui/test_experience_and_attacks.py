"""Asking for experience, a woman and a small retinue; and editing attacks and long rules."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from chaos_sheet.domain.wfrp.attacks import strikes
from chaos_sheet.domain.wfrp.enums import Experience


def choose(box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))


def new_champion_dialog(app):
    app.champions.champion.new.trigger()
    return app.dialog


def attack_names(app):
    return [strike.name for strike in strikes(app.champion.state)]


def test_a_hero_a_woman_and_few_followers_and_the_dialog_remembers(app):
    dialog = new_champion_dialog(app.start())
    choose(dialog.careers.experience, "Hero")
    choose(dialog.sex, "A woman")
    dialog.limit.setValue(4)
    dialog.roll.click()
    champion = app.champion
    assert (champion.experience, champion.sex, champion.max_followers) == ("hero", "female", 4)
    assert app.page.header.forecast.text().startswith("Next Eye of God: she")
    origin = new_champion_dialog(app).command().origin
    assert (origin.experience, origin.max_followers, origin.sex) == (Experience.HERO, 4, None)


def test_a_path_picked_by_hand_is_told_and_can_be_reworded(app):
    dialog = new_champion_dialog(app.start())
    assert not dialog.careers.path[1].isVisible()
    choose(dialog.careers.experience, "A path")
    for box, name in zip(dialog.careers.path, ("Mercenary", "Judicial Champion"), strict=False):
        box.setCurrentText(name)
    dialog.roll.click()
    assert app.page.header.career.text() == "Mercenary, then a Judicial Champion"
    app.page.profile.setCurrentIndex(app.page.profile.figures.index(1, 1))
    assert "Judicial Champion: +40" in app.page.sum.text()
    app.page.header.career.end(False)
    app.type(" in Nuln", into=app.page.header.career)
    assert app.champion.former_life == "Mercenary, then a Judicial Champion in Nuln"


def test_candidates_show_their_figures_and_can_be_rolled_at_another_grade(app):
    new_champion_dialog(app.start()).several.click()
    gallery = app.dialog
    figures = gallery.list.items.rows[0].plain.replace("\N{NO-BREAK SPACE}", " ")
    assert all(f"{name} " in figures for name in ("WS", "S", "T", "W", "A", "Armour"))
    choose(gallery.experience, "Green")
    gallery.experience.activated.emit(gallery.experience.currentIndex())
    grades = {each.campaign.subjects[each.subject].experience for each in gallery.candidates}
    assert grades == {Experience.GREEN}


def test_sex_and_the_limit_are_changed_later_and_undone(app):
    app.with_grald()
    before = app.champion
    app.champions.champion.sex.trigger()
    app.champions.retinue.limit.trigger()
    app.type("0")
    app.dialog.ok.click()
    assert (app.champion.sex is not before.sex, app.champion.max_followers) == (True, 0)
    assert not app.champions.retinue.roll.isEnabled()
    app.menus.undo.trigger()
    app.menus.undo.trigger()
    assert app.champion == before


def test_an_unknown_trapping_gets_a_hint_and_then_an_attack(app):
    trappings = app.with_grald().page.sections["trappings"]
    app.type("Scythe", into=trappings.adder)
    app.enter()
    assert "Add an attack" in trappings.hint.text()
    app.click(app.page.attacks.add)
    dialog = app.dialog
    assert dialog.name.text() == "Scythe"
    dialog.damage.setValue(2)
    dialog.range.setText("far")
    dialog.ok.click()
    assert "24/48/250" in dialog.problem.text()
    dialog.range.clear()
    dialog.ok.click()
    assert attack_names(app) == ["Scythe"] and trappings.hint.isHidden()


def test_an_attack_is_changed_removed_and_brought_back(app):
    app.type("Rusty great axe", into=app.with_grald().page.sections["trappings"].adder)
    app.enter()
    assert "Great axe" in app.page.sections["trappings"].hint.text()
    table = app.page.attacks.table
    table.setFocus()
    table.setCurrentIndex(table.figures.index(0, 0))
    app.enter()
    app.dialog.name.setText("Widowmaker")
    app.dialog.ok.click()
    assert attack_names(app) == ["Widowmaker"]
    table.setCurrentIndex(table.figures.index(0, 0))
    app.page.attacks.remove.trigger()
    assert attack_names(app) == ["Unarmed"]
    app.menus.undo.trigger()
    assert attack_names(app) == ["Widowmaker"]


def test_a_long_rule_is_edited_in_a_box_that_shows_all_of_it(app):
    gifts = app.with_grald().page.sections["gifts"].list
    height_before = gifts.height()
    app.edit_cell(gifts, 0, 0)
    editor = QApplication.focusWidget()
    editor.insertPlainText("Plate: " + "and so on " * 60)
    app.qtbot.waitUntil(lambda: editor.verticalScrollBar().maximum() == 0)
    assert editor.geometry().bottom() <= gifts.viewport().height() > height_before
    app.press(Qt.Key.Key_Escape)
    assert gifts.height() == height_before
