"""A Black Crusade warband on paper."""

from contextlib import closing

import pytest
from attrs import evolve
from pypdfium2 import PdfDocument

from chaos_sheet.controllers.print.page_builder import Layout
from chaos_sheet.domain.games.crusade.band import Apparition, Fight, ModelStatus
from chaos_sheet.domain.games.crusade.conditions import Condition, Status
from chaos_sheet.domain.games.crusade.sheets.describe import describe
from chaos_sheet.domain.sheets.blocks import Track
from chaos_sheet.printing.primitives import TickBoxRow
from tests.domain.crusade.helpers import BRAWLER, LEADER, Cult, daemon, veterans
from tests.printing.helpers import assert_tidy, job, pdf, read, squashed

pytestmark = pytest.mark.usefixtures("qapp")


def in_game(cult, **changes):
    """Returns the cult's campaign, in the middle of a game that stands so."""
    *earlier, last = cult.crusade.steps
    crusade = evolve(cult.crusade, steps=(*earlier, evolve(last, fight=Fight(**changes))))
    return evolve(cult.campaign, subjects={cult.id: crusade})


def members(campaign, id):
    sections = describe(campaign, id).sections
    return {member.name: member for section in sections for member in section.members}


@pytest.mark.parametrize("layout", [Layout.SHEETS, Layout.CARDS])
def test_twins_and_summoned_daemons_have_their_own_boxes_ticked_mid_game(layout):
    cult = Cult().learn("nurglings")
    swarm = daemon("nurglings")
    campaign = in_game(
        cult,
        hits=(LEADER, BRAWLER + 1),
        statuses=(ModelStatus(BRAWLER, Status((Condition.STUNNED,), ("Pistol",))),),
        daemons=(Apparition(swarm), Apparition(swarm, hits=2)),
    )
    listed = members(campaign, cult.id)
    assert listed["Brawler 1 and 2"].tracks == (Track("No. 1", 1), Track("No. 2", 1, ticked=1))
    assert [track.ticked for track in listed["Nurglings"].tracks] == [0, 2, 0, 0, 0, 0]
    done = job(campaign, layout=layout)
    text = "".join(read(done))
    for wanted in ("No. 1 (Stunned, Pistol jammed), No. 2 (Fallen)", "No. 2 (On the table)"):
        assert squashed(wanted) in text
    marks = [mark for page in done.pages for mark, _ in page.content.placed()]
    rows = [(len(mark.lefts), mark.ticked) for mark in marks if isinstance(mark, TickBoxRow)]
    assert {(3, 1), (1, 1), (3, 2)} <= set(rows)
    for page in done.pages:
        assert_tidy(page)


def test_twins_with_different_kit_keep_their_numbers():
    cult = veterans()
    cult.buy("equipment/standard", BRAWLER + 1)
    assert {"Brawler 1", "Brawler 2"} <= members(cult.campaign, cult.id).keys()


@pytest.mark.parametrize("layout", [Layout.SHEETS, Layout.CARDS])
def test_the_sheet_explains_times_two_and_flaws_and_prints_no_hands(layout):
    cult = veterans().learn("bloodthirster")
    cult.buy("pistols/bolt-pistol", LEADER)
    cult.buy("equipment/mount juggernaut", LEADER)
    done = job(cult.campaign, layout=layout)
    text = "".join(read(done))
    for wanted in ("×2 is two such moves", "×2 after a name", "Base melee:", "must approve"):
        assert squashed(wanted) in text
    assert "Hands" not in text and "oH." not in text
    for page in done.pages:
        assert_tidy(page)


@pytest.mark.parametrize("layout", [Layout.SHEETS, Layout.CARDS])
@pytest.mark.parametrize("saving_ink", [False, True])
def test_red_dice_are_red_unless_saving_ink_and_always_have_their_own_shape(layout, saving_ink):
    done = job(Cult().campaign, layout=layout, saving_ink=saving_ink)
    assert "■■◇◇" in "".join(read(done))
    with closing(PdfDocument(pdf(done))) as document:
        bitmap = document[0].render(rev_byteorder=True)
        pixels = bytes(bitmap.buffer)
    assert (bytes.fromhex("c81e1e") in pixels) is not saving_ink
