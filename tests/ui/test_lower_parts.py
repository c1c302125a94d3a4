"""The parts of a sheet that are below the screen are filled later, but never seen unfilled."""

import pytest

from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.champions.sheets.retinue import living_followers
from tests.helpers import rolled


@pytest.mark.parametrize("cause", ["pause", "scroll", "resize"])
def test_the_retinue_is_the_selected_champions_before_it_can_be_seen(app, qtbot, cause):
    first = rolled(1, rewards=4)
    second = rolled(2, campaign=first.campaign, rewards=4)
    app.start().document.commit("Set up", Outcome(second.campaign, first.subject))
    app.pauses = False
    retinue = app.page.sections["retinue"]
    follower, *_ = living_followers(second.campaign, second.subject)

    def shows_his_follower():
        return follower.name in retinue.table.model().index(0, 0).data()

    app.workspace.go_to(second.subject)
    assert retinue.visibleRegion().isEmpty() and not shows_his_follower()
    if cause == "pause":
        qtbot.waitUntil(shows_his_follower)
    elif cause == "scroll":
        app.page.verticalScrollBar().setValue(1)
    else:
        app.page.resize(app.page.width(), 10_000)
    assert shows_his_follower()
