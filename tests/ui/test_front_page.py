import pytest
from attrs import evolve
from PySide6.QtCore import QPoint, Qt

from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.campaign import ChronicleEntry
from chaos_sheet.domain.games.champions.fights.encounter import with_numbers
from chaos_sheet.domain.games.champions.story.lines import Story, StoryLine, StoryPart
from chaos_sheet.domain.tree_parts import RETIRED, tree_parts
from chaos_sheet.domain.world import Place, Rumour, Truth, World
from tests.helpers import load_campaign, rolled, save_campaign
from tests.ui import audit

Key = Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture(scope="module")
def campaign():
    outcome = rolled(1, rewards=0, name="Grald", loner=True)
    grald = outcome.campaign.subjects[outcome.subject]
    story = Story((StoryLine(part=StoryPart.HOOK, text="A bell <b>tolls</b>."),))
    rumours = tuple(
        Rumour(event=1, day=1, text=f"Talk {number}.", truth=Truth.GARBLED) for number in range(5)
    )
    world = World((Place(id="place-mill", name="Mill", holder=grald.id),), rumours)
    return evolve(outcome.campaign.with_subjects(evolve(grald, story=story)), world=world)


@pytest.fixture
def front(app, campaign, tmp_path):
    save_campaign(campaign, tmp_path / "a.toml")
    app.start().window.files.open(tmp_path / "a.toml")
    return app.workspace.front_page


def rows(view):
    return [item.plain for item in view.list.items.rows]


def click_at(app, view, point):
    app.qtbot.mouseClick(view.list.viewport(), Qt.MouseButton.LeftButton, pos=point)


def click_link(app, view, id):
    points = (QPoint(x, 12) for x in range(0, view.list.width(), 5))
    click_at(app, view, next(point for point in points if view.list.target_at(point) == id))


def test_a_campaign_opens_at_its_front_page_and_a_first_champion_at_his_sheet(app, front, driver):
    assert front.isVisible() and not app.page.isVisible()
    app.press(Key.Key_Return)
    assert app.page.isVisible()
    app.press(Key.Key_0, CONTROL)
    assert front.isVisible()

    app.menus.new.trigger()
    assert not app.menus.front_page.isEnabled()
    app.adopt(driver.create("khorne"))
    assert app.page.isVisible()
    app.click(app.tree.views["Front page"])
    assert front.isVisible()


def test_names_lead_to_sheets_and_places(app, front):
    holdings = front.parts["places"]
    assert rows(holdings) == ["Grald: Mill."]
    click_at(app, holdings, QPoint(holdings.list.width() - 9, 12))
    assert front.isVisible()
    click_link(app, holdings, "place-mill")
    assert app.workspace.places.isVisible() and app.workspace.places.name.text() == "Mill"
    app.menus.front_page.trigger()
    click_link(app, holdings, app.champion.id)
    assert app.page.isVisible()

    app.menus.search.setText("mill")
    app.workspace.found_places.list.setCurrentIndex(
        app.workspace.found_places.list.items.index(0, 0)
    )
    app.enter(into=app.workspace.found_places.list)
    assert app.workspace.places.isVisible()


def test_ticks_and_plans_are_saved_and_undone(app, front, campaign, tmp_path):
    rumours = front.parts["rumours"]
    assert rows(rumours) == ["Garbled: Talk 4.", "Garbled: Talk 3."]
    assert rows(front.parts["hooks"]) == ["Grald: A bell <b>tolls</b>."]
    for view in (rumours, front.parts["hooks"]):
        click_at(app, view, QPoint(14, 12))
        assert view.list.items.rows[0].ticked
    app.click(front.played)
    app.type("Raid", into=front.plans)
    app.menus.save.trigger()
    saved = load_campaign(tmp_path / "a.toml")
    assert [rumour.told for rumour in saved.world.rumours] == [False] * 4 + [True]
    assert saved.next_game == app.document.campaign.next_game

    app.to_sheet()
    app.menus.front_page.trigger()
    assert rows(rumours)[0] == "Garbled: Talk 3."
    assert rows(front.parts["hooks"]) == rows(front.parts["news"]) == []
    app.click(rumours.more)
    assert [item.ticked for item in rumours.list.items.rows] == [True] + [False] * 4
    for _ in range(4):
        app.menus.undo.trigger()
    assert front.plans.toPlainText() == "" and not app.menus.undo.isEnabled()
    assert rows(front.parts["news"]) and app.document.campaign.world == campaign.world


def test_places_are_added_changed_rolled_and_deleted_by_keyboard(app, front, campaign):
    places = app.workspace.places
    app.click(front.places)
    app.enter("Ford", into=places.adder)
    app.type("s", into=places.text)
    app.type("t", into=places.notes)
    app.type("Red ", into=places.name)
    places.holder.setFocus()
    app.press(Key.Key_Down)
    ford = places.chosen
    assert (ford.text, ford.notes, ford.holder) == ("s", "t", app.champion.id)
    assert "Red" in ford.name and "Red" in rows(places)[1]
    assert not list(audit.faults(app.window))
    app.click(places.roll)
    assert places.chosen == app.document.campaign.world.places[2]
    places.list.setFocus()
    app.press(Key.Key_Up)
    app.press(Key.Key_Delete)
    assert len(rows(places)) == 2 and app.document.campaign.world.place(ford.id) is None
    app.menus.undo.trigger()
    assert places.chosen == ford
    app.document.undo_stack.setIndex(0)
    assert app.document.campaign.world == campaign.world and places.name.text() == "Mill"


def test_the_front_page_has_the_next_thing_to_do_at_hand(app, driver):
    driver.create("khorne", name="Grald")
    driver.campaign = with_numbers(driver.campaign, {driver.id: 1})
    app.start().adopt(driver)
    app.menus.front_page.trigger()
    front = app.workspace.front_page
    app.click(front.roll)
    assert len(app.document.campaign.world.places) == 6 and not front.roll.isVisible()
    app.window.resize(1280, 680)
    app.qtbot.wait(1)
    assert not list(audit.faults(app.window))

    app.click(front.meanwhile)
    assert app.dialog.windowTitle().startswith("Meanwhile")
    app.dialog.done(0)
    app.click(front.print)
    assert app.dialog.kind.currentText() == "Game night"
    app.dialog.done(0)
    assert front.under_way.text() == "A fight with Grald is set up."
    app.click(front.to_fight)
    assert app.champions.fight_view.isVisible()


def test_the_front_page_is_about_nobody_and_prints_everybody_who_lives(app):
    app.start().menus.example.trigger()
    tree = app.tree.tree
    before = app.document.campaign
    assert not tree.selectionModel().hasSelection()
    app.press(Key.Key_Delete)
    assert app.document.campaign is before
    assert app.window.sharing.notes.isEnabled() and not app.window.sharing.note.isEnabled()

    app.click(app.workspace.front_page.print)
    parts = tree_parts(before)
    assert parts[RETIRED]
    everybody = {subject.id for subject in before.under(None)}
    party = {subject.id for subject in before.under(None) if subject.is_player}
    assert party
    assert set(app.dialog.warbands.ticked) == everybody - set(parts[RETIRED]) - party
    app.dialog.done(0)

    tree.setFocus()
    app.press(Key.Key_Down)
    assert app.page.isVisible() and app.champions.champion.reward.isEnabled()
    app.menus.front_page.trigger()
    assert not app.champions.champion.reward.isEnabled()
    app.click(app.tree.views["Front page"])
    assert tree.selectedIndexes() == [tree.currentIndex()] and app.menus.delete.isEnabled()


def test_the_news_gives_a_date_once_and_counts_what_is_left_out(app, front, campaign):
    entries = tuple(
        ChronicleEntry(seq=campaign.sequence + number, day=day, text=f"Snow {number}.")
        for number, day in enumerate((2, 2, 2, 3, 3), 1)
    )
    later = evolve(campaign, day=3, records=entries, sequence=entries[-1].seq)
    app.document.commit("Entries", Outcome(later, ""))
    assert rows(front.parts["news"]) == ["Day 3: Snow 5.", "Snow 4.", "Day 2: Snow 3.", "Snow 2."]
    assert front.chronicle.text() == "2 more"


def test_search_shows_notes_without_their_markup(app, front):
    noted = evolve(app.champion, notes="- **Bribes** the reeve of [[Mill]]")
    app.document.edit_subject("Edit notes", noted)
    app.menus.search.setText("bribes")
    app.finish_searching()
    [found] = app.workspace.views["Search"].sheets.items.rows
    assert found.plain.endswith("Bribes the reeve of Mill")
