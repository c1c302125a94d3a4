"""A marker is planted in every secret field, and looked for in all that players are given."""

import pytest
from attrs import evolve

from chaos_sheet.controllers.campaign.sharing import Export
from chaos_sheet.controllers.print.page_builder import Layout
from chaos_sheet.domain.campaign import ChronicleEntry, Side
from chaos_sheet.domain.front_page.recap import recap
from chaos_sheet.domain.games.champions.character import Grudge, SchemeProgress
from chaos_sheet.domain.games.champions.story.lines import Story, StoryLine, StoryPart
from chaos_sheet.domain.next_game import NextGame
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.domain.world import Place, Rumour, Truth, World
from tests.domain.fights.helpers import with_party
from tests.helpers import rolled
from tests.printing.helpers import EVERY_LAYOUT, assert_tidy, job, lines, pdf

pytestmark = pytest.mark.usefixtures("qapp")
FOR_PLAYERS = [order for order in EVERY_LAYOUT if order.get("players")]


@pytest.fixture(scope="module")
def campaign():
    campaign = with_party(rolled(1, rewards=1, name="Grald").campaign)
    grald, otto, *_ = (subject.id for subject in campaign.under(None))
    story = tuple(
        StoryLine(part=part, text="Open manner.", public=True)
        if part is StoryPart.MANNER
        else StoryLine(part=part, text=f"HUSH {part}.", label="HUSH label")
        for part in StoryPart
    )
    subjects = (evolve(one, notes="HUSH notes") for one in campaign.subjects.values())
    campaign = campaign.with_subjects(*subjects)
    villain = evolve(
        campaign.subjects[grald],
        story=Story(story),
        scheme_progress=SchemeProgress("HUSH label", 1),
        grudges=(Grudge(otto, "HUSH grudge"),),
    )
    campaign = campaign.with_subjects(villain)
    seq = campaign.sequence
    his_side = Side("A", (grald,), won=True)
    records = (
        ChronicleEntry(
            seq=seq + 2,
            day=1,
            place="Open Ford",
            text="HUSH battle",
            sides=(his_side, Side("B", (otto,))),
        ),
        ChronicleEntry(seq=seq + 3, day=1, text="HUSH entry", about=(grald,)),
        ChronicleEntry(
            seq=seq + 4,
            day=1,
            place="HUSH place",
            text="HUSH event",
            about=(grald,),
            sides=(his_side, Side("HUSH foe")),
            off_screen=True,
        ),
    )
    mill = Place(id="place-mill", name="Mill", text="Open mill.", notes="HUSH mill", holder=grald)
    rumours = tuple(
        Rumour(event=seq + 4, day=1, text=f"Open talk {number}.", truth=truth, told=number == 0)
        for number, truth in enumerate(Truth)
    )
    rout = ChronicleEntry(seq=seq + 1, day=1, text="HUSH rout", sides=(his_side, Side("Orcs")))
    return evolve(
        campaign,
        sequence=seq + 4,
        records=(rout, *records),
        world=World((mill,), rumours),
        next_game=NextGame(plans="HUSH plans"),
    )


def words_on(*pages):
    return " ".join(words for page in pages for words, _ in lines(page))


def test_a_game_night_opens_with_the_front_page_and_ends_with_the_recap(campaign):
    first, *_, last = job(campaign, campaign.under(None)[0].id, layout=Layout.GAME_NIGHT).pages
    for wanted in ("HUSH plans", "HUSH hook", "HUSH event", "Garbled", "Grald: Mill.", "Contents"):
        assert wanted in words_on(first)
    assert "Open talk 2." in words_on(last) and "HUSH" not in words_on(last)
    assert_tidy(first)
    assert_tidy(last)


def test_the_recap_has_what_the_players_know(campaign):
    text = words_on(job(campaign, layout=Layout.GAME_NIGHT, players=True).pages[0])
    for wanted in ("Open Ford", "Open manner.", "Open mill.", "Open talk 0.", "Open talk 2."):
        assert wanted in text


@pytest.mark.parametrize("order", FOR_PLAYERS, ids=str)
def test_no_secret_is_on_a_players_page(campaign, order):
    done = job(campaign, left_out=frozenset(), **order)
    assert "Grald" in words_on(*done.pages)
    assert "HUSH" not in words_on(*done.pages) + "".join(done.topics)
    assert not any(marker in pdf(done) for marker in (b"HUSH", "HUSH".encode("utf-16-be")))


@pytest.mark.parametrize("order", FOR_PLAYERS, ids=str)
def test_the_players_pages_are_the_same_whoever_holds_a_place_and_whatever_is_true(campaign, order):
    world = campaign.world
    rumours = tuple(evolve(rumour, truth=Truth.FALSE) for rumour in world.rumours)
    other = evolve(campaign, world=evolve(world.with_holder("place-mill", None), rumours=rumours))
    assert words_on(*job(other, **order).pages) == words_on(*job(campaign, **order).pages)


def test_the_recap_leaves_out_a_battle_that_the_party_did_not_fight(campaign):
    battle = campaign.records[1]
    without_party = evolve(battle, sides=(battle.sides[0], Side("Orcs")))
    assert "Open Ford" not in repr(recap(evolve(campaign, records=(without_party,))))


def test_no_secret_is_in_what_is_copied_or_drawn_for_players(campaign):
    export = Export(campaign, campaign.under(None)[0].id)
    poster = repr(export.sheet(SheetPurpose.PLAYERS))
    assert "HUSH" not in poster + export.stat_block(True) + export.stat_block(False)


def test_no_secret_is_in_an_export_without_secrets(campaign, tmp_path):
    export = Export(campaign, campaign.under(None)[0].id).without_secrets()
    export.save_warband(tmp_path / "grald.toml")
    exported = (tmp_path / "grald.toml").read_text("utf-8") + repr(export.sheet())
    assert "Grald" in exported and "HUSH" not in exported
