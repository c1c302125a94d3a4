from fractions import Fraction

import pytest

from chaos_sheet.domain.games.crusade import fighting, market, tracking
from chaos_sheet.domain.games.crusade.allegiance import why_not_align
from chaos_sheet.domain.games.crusade.band import Price
from chaos_sheet.domain.games.crusade.between_games import BeatAmbush, why_not_ambush
from chaos_sheet.domain.games.crusade.daemons import bestiary
from chaos_sheet.domain.games.crusade.entries import faces_in
from chaos_sheet.domain.games.crusade.enums import Scenario
from chaos_sheet.domain.games.crusade.limits import broken_rules
from chaos_sheet.domain.games.crusade.pools import Pool
from chaos_sheet.domain.games.crusade.summoning import Rite, Summon
from chaos_sheet.engine.tables import RuleError
from tests.domain.crusade.helpers import GUNNER, LEADER, SHOOTER, Cult, daemon, dice, offer, power

COSTS = {
    "Bloodletter": "4",
    "Flesh Hound": "4",
    "Juggernaut": "6",
    "Flamer": "4",
    "Horror": "5",
    "Disc of Tzeentch": "4",
    "Screamer": "6",
    "Plaguebearer": "4",
    "Beast of Nurgle": "8",
    "Nurglings": "3",
    "Zombie": "2",
    "Daemonette": "4",
    "Fiend of Slaanesh": "7",
    "Steed of Slaanesh": "4",
    "Succubus": "2",
    "Chaos Hound": "5",
    "Scourge": "3",
    "Possessed Marine": "5",
    "Metal Beast": "12+",
    "Bloodthirster": "12+",
    "Lord of Change": "12+",
    "Great Unclean One": "12+",
    "Keeper of Secrets": "10+",
}


def test_a_starting_band(library):
    cult = Cult()
    for ref, holder in (
        ("melee/chainsword", LEADER),
        ("pistols/bolt-pistol", LEADER),
        ("special/heavy-stubber", GUNNER),
        ("melee/knife", GUNNER),
        ("equipment/standard", SHOOTER),
    ):
        cult.buy(ref, holder)
    assert cult.band.purse == Price(0, Fraction(1, 2))
    assert (cult.band.troops_required, broken_rules(library, cult.band)) == (4, [])
    assert "Renegades" in cult.locks("troops/hunter")
    assert "Align" in cult.locks("marks/frenzy")
    assert cult.locks("melee/sword", SHOOTER) == "Only for a champion."


@pytest.mark.parametrize(("casualties", "favor"), [(2, 4), (7, 0)])
def test_favor(casualties, favor):
    cult = Cult().begin()
    cult.lose(3, 4)
    end = fighting.EndGame(id=cult.id, pips=7, casualties=casualties)
    cult.play(end, {"pips": [dice(0, 0, 1, 2, 0, 2, 1)]})
    assert (cult.band.purse.favor, cult.band.fallen, len(cult.band.models)) == (favor, [], 6)


def test_six_pips_against_three_casualties_mostly_pay_nothing():
    assert 1 - faces_in(Cult().crusade.aid).chance(Pool(white=6), 4) == Fraction(152, 243)


def test_aligning():
    cult = Cult().award(4).reach(named=("khorne",)).begin(Scenario.RISE_OF_CULT)
    cult.lose(3, 4, 5)
    assert "3 of 6" in next(why_not_align(cult.band, power("khorne")))
    cult.lose(6)
    assert list(why_not_align(cult.band, power("khorne"))) == []
    with pytest.raises(RuleError, match="Slaughter costs 5 Favor"):
        cult.align("khorne", "slaughter")
    cult.award(1).align("khorne", "slaughter")
    assert (cult.band.purse.favor, "Against" in cult.notes) == (0, False)
    cult.reach(renegades=True)
    assert (offer(cult.band, "troops/reaver").paid, cult.locks("troops/reaver")) == (Price(4), "")


def test_summoning():
    cult = Cult().award(13).align("nurgle", "plague").learn("plaguebearer")
    for _ in range(2):
        cult.buy("rewards/psyker", LEADER)
    cult.begin().earn(3)
    first = Summon(cult.id, Rite(models=[SHOOTER], pips=1))
    cult.play(first, {"summoning": [3]})
    rite = Rite(models=[LEADER, GUNNER, SHOOTER], pips=2)
    cult.play(Summon(cult.id, rite), {"summoning": [dice(0, 1, 3, 2, 0)]})
    assert rite.pool(cult.band) == Pool(red=5)
    assert "that is 8" in cult.notes and "takes 1 stun." in cult.notes
    assert cult.notes.count("Plaguebearer comes, for 3.") == 2
    assert (len(cult.band.fight.daemons), cult.band.fight.pips) == (3, 3)


def test_possession():
    cult = Cult().learn("possessed-marine").begin()
    cult.play(tracking.TakeHits(cult.id, LEADER, 2))
    rite = Rite(models=[LEADER], possession=True)
    assert rite.pool(cult.band) == Pool(red=3)
    cult.play(Summon(cult.id, rite), {"summoning": [dice(3, 2, 0)]})
    assert [each.daemon.name for each in cult.band.fight.daemons] == ["Possessed Marine"]
    assert cult.band.fallen == [cult.band[LEADER]]


def test_all_23_costs(library):
    assert {each.name: each.written_cost for each in bestiary(library)} == COSTS
    assert [fault for each in bestiary(library) for fault in each.broken_rules()] == []


def test_a_fourth_plaguebearer_makes_them_known():
    cult, one = Cult(), [(daemon("plaguebearer"), 1)]
    for _ in range(3):
        cult.play(BeatAmbush(cult.id, one))
    assert (cult.band.lore[0].points, cult.band.known) == (12, [])
    assert list(why_not_ambush(cult.band, one)) == []
    cult.play(BeatAmbush(cult.id, one))
    assert (cult.band.lore[0].points, len(cult.band.known)) == (16, 1)
    assert "ambushes no more" in next(why_not_ambush(cult.band, one))


def test_overspending_is_never_allowed():
    band = Cult().band
    with pytest.raises(RuleError, match="3 Favor more"):
        market.buy(band, offer(band, "troops/brawler"))
