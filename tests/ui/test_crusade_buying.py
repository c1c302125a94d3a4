"""Grenades and locked items in the builder, and flaws and weapons in the designer."""

import pytest
from PySide6.QtWidgets import QApplication

from chaos_sheet.domain.games.crusade.band import Price
from chaos_sheet.domain.games.crusade.between_games import Milestones
from chaos_sheet.ui.games.crusade.milestones_form import MilestonesForm
from tests.helpers import load_campaign, tick
from tests.ui.audit import faults
from tests.ui.test_crusade import buy, choose
from tests.ui.test_warbands import pick


@pytest.fixture
def pages(app):
    return app.start().window.plugins["crusade"]


def audited(dialog):
    # A button whose text has changed is resized only when the layout next runs.
    QApplication.processEvents()
    return list(faults(dialog))


def test_grenades_and_locked_items_show_their_figures(app, pages):
    pages.new.trigger()
    builder = app.dialog
    _, _, figures, state = choose(builder.offers, "Veteran")
    assert figures.startswith("M 6, A 2, H 2") and state == "Locked"
    assert "Renegades" in builder.lock.text()
    choose(builder.catalogues, "Grenades")
    assert choose(builder.offers, "Krak")[1:] == ("3 rations", "■■+1+P, graze K.", "")
    buy(app, "Grenades", "Frag")
    choose(builder.offers, "Krak")
    assert builder.buy.text() == "&Buy 2 rations"
    app.click(builder.buy)
    assert (builder.band.rations, builder.band.purse) == (3, Price(20, 7))
    assert "pay for 1 a game" in builder.lock.text()
    assert choose(builder.offers, "Blight")[3] == "Locked" and "Nurgle" in builder.lock.text()
    buy(app, "Grenades", "Vortex")
    assert not builder.buy.isEnabled() and "4 Tribute more" in builder.lock.text()
    assert not audited(builder)


def test_a_saved_daemon_is_shown_with_its_cost_and_keeps_its_weapons(app, pages, tmp_path):
    pages.roll.trigger()
    pages.design.trigger()
    designer = app.dialog
    app.type("Rust <b>Ox", into=designer.name)
    pick(designer.base, "Warrior")
    tick(designer.advances, "Grapple")
    tick(designer.flaws, "Weak")
    designer.weapons["spikes"].setValue(2)
    assert "Weak has no real effect" in designer.faults.text()
    assert designer.ok.text().endswith("anyway") and not audited(designer)
    app.click(designer.ok)
    shown = app.dialog
    assert (shown.windowTitle(), shown.cost.text()) == ("Rust <b>Ox", "Summoning cost: 4")
    assert not audited(shown)
    app.click(shown.ok)

    app.menus.campaign.trigger()
    pages.learn.trigger()
    choose(app.dialog.table, "Rust")
    app.click(app.dialog.more)
    app.click(app.dialog.ok)
    app.paths = [tmp_path / "cult.toml"]
    app.menus.save.trigger()
    (crusade,) = load_campaign(tmp_path / "cult.toml").subjects.values()
    assert [weapon.name for weapon in crusade.band.lore[0].daemon.weapons] == ["Spikes", "Spikes"]
    pages.design.trigger()
    pick(app.dialog.start, "Rust")
    assert app.dialog.weapons["spikes"].value() == 2 and not app.dialog.is_changed


def test_milestones_keep_their_order_and_a_power_that_the_tables_lack(qtbot, library):
    reached = Milestones(named=("tzeentch", "hashut", "khorne"), represented=("hashut",))
    form = MilestonesForm(library, reached)
    qtbot.addWidget(form)
    assert form.milestones == reached
    form.named["khorne"].click()
    form.named["nurgle"].click()
    assert form.milestones.named == ("tzeentch", "hashut", "nurgle")
