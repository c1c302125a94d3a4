import pytest

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import MeetFate
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.history.rule_updates import outdated
from chaos_sheet.domain.wfrp import effects as wfrp_fx
from chaos_sheet.domain.wfrp.enums import Kind
from tests.helpers import ChampionDriver, one_row_table, rolled, update_all, with_pack

ROLLED_S = '{ do = "add", stat = "S", amount = "D6" }'
SKIN = '{ do = "roll", table = "champions/gift-skin" }'


@pytest.fixture
def grald(tmp_path):
    """Rolls a homebrew reward, and then the row is rewritten."""

    def grald(before, after, script=None, fate=None):
        driver = ChampionDriver(with_pack(tmp_path, {table_ids.REWARDS: one_row_table(before)}))
        driver.create("khorne").reward(1, script=script)
        if fate:
            driver.play(MeetFate(driver.id, fate, "So."))
        driver.library = with_pack(
            tmp_path, {table_ids.REWARDS: one_row_table(after, name="Brass Hide")}
        )
        driver.play(update_all(driver.champion, driver.library))
        assert list(outdated(driver.champion, driver.library)) == []
        return driver

    return grald


def test_the_new_effect_takes_the_old_ones_place_in_the_sum(grald):
    driver = grald(ROLLED_S, '{ do = "add", stat = "S", amount = 1 }', fate=Fate.DAEMON_PRINCE)
    assert (driver["S"], driver.names(Kind.GIFT)[1], driver.state.gifts) == (10, "Brass Hide", 2)


def test_what_was_rolled_stays_rolled(grald):
    script = {"S": [5], "champions/gift-skin": [6]}
    driver = grald(
        f"{ROLLED_S}, {SKIN}", f'{ROLLED_S}, {SKIN}, {{ do = "fear", points = 2 }}', script
    )
    assert (driver["S"], driver["T"], driver.asked) == (9, 5, [])
    assert [fear.points for _, fear in driver.state.lasting(wfrp_fx.Fear)] == [2]


def test_a_sub_roll_that_is_taken_out_takes_its_result(grald):
    driver = grald(SKIN, "", {"champions/gift-skin": [6]})
    assert (driver["T"], driver.names(Kind.DETAIL)) == (4, [])


def test_a_row_that_only_moved_affects_nobody(tmp_path):
    driver = ChampionDriver(with_pack(tmp_path, {table_ids.REWARDS: one_row_table()}))
    driver.create("khorne").reward(1)
    moved = with_pack(
        tmp_path, {table_ids.REWARDS: one_row_table(dice="D6").replace('"1+"', '"1-6"')}
    )
    assert list(outdated(driver.champion, moved)) == []


def test_nobody_fresh_from_the_shipped_tables_is_out_of_date(library):
    everyone = (
        each for seed in range(20) for each in rolled(seed, rewards=None).campaign.subjects.values()
    )
    assert [found for each in everyone for found in outdated(each, library)] == []


def test_every_shipped_effect_reads_back_as_a_sentence(library):
    said = {
        GAMES[file.id.partition("/")[0]].tables.sentence(effect, library)
        for file in library
        for entry in file.entries
        for effect in entry.effects
    }
    assert all(words.endswith(".") and "missing" not in words for words in said)
    assert "If this is a repeat, -10 Cool, stopping at 20." in said
