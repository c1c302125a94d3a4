from fractions import Fraction

import pytest
from attrs import evolve

from chaos_sheet.domain.games.crusade import fighting, pips, table_ids, tracking
from chaos_sheet.domain.games.crusade.allegiance import Betray, why_not_align
from chaos_sheet.domain.games.crusade.between_games import why_not_ambush
from chaos_sheet.domain.games.crusade.daemons import with_design
from chaos_sheet.domain.games.crusade.entries import faces_in
from chaos_sheet.domain.games.crusade.pools import Pool
from chaos_sheet.domain.games.crusade.summoning import Rite, Summon
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.tables import RuleError
from tests.domain.crusade.helpers import (
    BRAWLER,
    LEADER,
    SHOOTER,
    Cult,
    daemon,
    dice,
    power,
    veterans,
)
from tests.helpers import shipped_pack, update_all, with_pack


def test_the_standard_doubles_hits_first_and_the_sacrifice_doubles_all():
    cult = Cult().award(5)
    cult.buy("equipment/standard", SHOOTER)
    cult.begin().align("khorne", "slaughter")
    band, brawler = cult.band, cult.band[BRAWLER]
    assert pips.pips_for(band, brawler, 2, pips.modifiers(band, brawler)) == (4 + 2 + 1) * 2
    assert pips.NEAR_THE_STANDARD not in pips.modifiers(band, band[LEADER])
    assert list(pips.modifiers(band, None)) == [pips.GLARING, pips.SACRIFICE]
    cult.lose(SHOOTER)
    assert pips.NEAR_THE_STANDARD not in pips.modifiers(cult.band, brawler)
    cult.play(fighting.EndGame(id=cult.id, pips=0, casualties=1))
    assert not cult.begin().band.fight.sacrifice


def test_a_vehicle_earns_pips_only_with_blood_drinker_and_has_no_marks():
    cult = veterans(mark="insanity")
    rhino = cult.buy("vehicles/rhino")
    cult.begin().earn(3, rhino)
    cult.lose(rhino)
    assert cult.band.fight.pips == 0
    cult.buy("vehicle-rewards/blood-drinker", rhino)
    cult.earn(3, rhino)
    cult.lose(LEADER)
    assert cult.band.fight.pips == 3 + 1


def test_rations_are_spent_and_come_back_for_the_next_game():
    cult = Cult()
    for _ in range(3):
        cult.buy("equipment/grenade-ration")
    grenades = {each.id: each for each in fighting.grenades_for(cult.crusade)}
    assert len(grenades) == 13
    throw = tracking.ThrowGrenade(cult.id, grenades["bombot"])
    cult.begin().play(throw)
    with pytest.raises(RuleError, match="not enough rations"):
        cult.play(throw)
    cult.play(fighting.EndGame(id=cult.id, pips=0, casualties=0, tribute=Fraction(1, 2)))
    cult.begin().play(throw)
    assert (cult.band.fight.rations_used, cult.band.purse.tribute) == (2, Fraction(15, 2))


def test_a_dark_apostle_rolls_the_lowest_die_again():
    cult = veterans()
    cult.buy("rewards/dark-apostle", LEADER)
    before = cult.band.purse.favor
    end = fighting.EndGame(id=cult.id, pips=3, casualties=0)
    cult.play(end, {"pips": [dice(2, 0, 1)], "pips-again": [2]})
    assert cult.band.purse.favor == before + 5


def test_more_pips_than_one_roll_holds_are_rolled_in_handfuls():
    cult = Cult()
    cult.play(fighting.EndGame(id=cult.id, pips=130, casualties=0), {"pips": [50, 15]})
    assert cult.band.purse.favor == 65


@pytest.mark.parametrize(
    ("also", "marks", "refund"),
    [
        ([], {"Plague", "Decay", "Frenzy"}, 0),
        (["frenzy"], {"Plague", "Decay", "Frenzy", "Insanity"}, 0),
        (["frenzy", "insanity"], {"Plague", "Decay", "Frenzy", "Insanity"}, 5),
    ],
)
def test_betrayal_with_three_marks_of_khorne(also, marks, refund):
    cult = veterans(mark="fury").reach(represented=("nurgle",))
    for mark in ("slaughter", "bloodlust", *also):
        cult.buy(f"marks/{mark}")
    before = cult.band.purse.favor
    cult.begin().lose(1, 2, 3, 4)
    cult.play(Betray(cult.id, power("nurgle")))
    assert {mark.label for mark in cult.band.marks} == marks
    assert (cult.band.purse.favor - before, cult.band.fight.sacrifice) == (refund, True)
    assert "Against" not in cult.notes


def test_an_ambush_is_five_points_or_one_daemon():
    band, zombie = Cult().band, daemon("zombie")
    assert not list(why_not_ambush(band, [(zombie, 1), (daemon("scourge"), 1)]))
    assert not list(why_not_ambush(band, [(daemon("bloodthirster"), 1)]))
    assert "this is 6" in next(why_not_ambush(band, [(zombie, 3)]))


def test_a_summoning_needs_an_unused_pip_and_new_arrivals_cheapen_nothing():
    cult = Cult().learn("zombie", "possessed-marine")
    cult.buy("equipment/musician", SHOOTER)
    cult.begin().earn(2)
    assert "at least one pip" in Rite(models=[SHOOTER]).obstacle(cult.band)
    rite = Rite(models=[SHOOTER], pips=1)
    assert rite.pool(cult.band) == Pool(red=2)
    script = {"summoning": [dice(3, 1)], "daemon": ["Zombie"] * 3}
    cult.play(Summon(cult.id, rite), script)
    assert "Possessed Marine" not in str([request.options for request in cult.asked[1:]])
    assert (len(cult.band.fight.daemons), cult.band.fight.pips_left) == (3, 0)
    with pytest.raises(RuleError, match="Only 0"):
        cult.play(Summon(cult.id, rite))


def test_the_chance_of_a_daemon_follows_the_faces_of_the_dice(tmp_path):
    band, rite = Cult().begin().band, Rite(models=[1, 2], pips=1)
    assert rite.chance(band, faces_in(Cult().crusade.aid), daemon("screamer")) == Fraction(3, 36)
    red = 'name = "Dice"\n[[entries]]\nid = "red"\nname = "Red"\nfaces = "D{0,3}"\n'
    mine = with_pack(tmp_path, {table_ids.DICE: red})
    assert rite.chance(
        band, faces_in(mine.catalogue(table_ids.DICE).entries), daemon("screamer")
    ) == Fraction(1, 4)


def test_a_known_daemon_is_as_it_was_learned_until_it_is_updated(library):
    cult = Cult().learn("scourge")
    design = evolve(daemon("scourge").design, advances=("fly", "armored"), printed=None)
    cult.library = Library([shipped_pack(), Pack([with_design(library, design)])])
    assert cult.band.known[0].cost == 3
    cult.play(update_all(cult.crusade, cult.library))
    assert (cult.band.known[0].cost, cult.band.known[0].stats.armour) == (6, 2)


def test_a_daemon_takes_hits_and_a_slain_mount_leaves_its_rider_on_foot():
    cult = veterans()
    cult.buy("equipment/mount juggernaut", SHOOTER)
    cult.begin().play(tracking.TakeHits(cult.id, SHOOTER, 2))
    cult.play(tracking.TakeHits(cult.id, -1, 2))
    assert (cult.band.fight.daemons[0].hits, cult.stats(SHOOTER).hits) == (2, 4)
    cult.play(tracking.TakeHits(cult.id, -1, 1))
    assert (cult.stats(SHOOTER).figures, cult.band.fallen) == (("6", "1", "1", "◇◇◇"), [])


def test_a_bikes_rewards_give_no_dice_for_possession():
    cult = veterans()
    for ref in ("vehicles/bike", "vehicle-rewards/warp-amp"):
        cult.buy(ref, SHOOTER)
    assert Rite(models=[SHOOTER], possession=True).pool(cult.band) == Pool(red=3)


def test_devolving_needs_no_summoner_and_no_pip():
    cult = Cult().learn("zombie").begin()
    cult.play(Summon(cult.id, Rite(white=5)), {"summoning": [3]})
    assert [each.daemon.name for each in cult.band.fight.daemons] == ["Zombie"]


def test_a_game_on_paper_lets_a_band_align_until_its_next():
    cult = Cult().reach(cult=True, named=("nurgle",))
    cult.play(fighting.EndGame(id=cult.id, pips=0, casualties=4))
    assert not list(why_not_align(cult.band, power("nurgle")))
    assert list(why_not_align(cult.begin().band, power("nurgle")))
