import pytest

from chaos_sheet.domain.champions import effects as fx
from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.plays import MeetFate
from chaos_sheet.domain.champions.terms import Fate, Kind
from chaos_sheet.domain.games import GAMES
from chaos_sheet.domain.history.rule_updates import outdated
from tests.support import Bench, one_row_table, rolled, update_all, with_pack

ROLLED_S = '{ do = "add", stat = "S", amount = "D6" }'
SKIN = '{ do = "roll", table = "champions/gift-skin" }'


@pytest.fixture
def grald(tmp_path):
    """Rolls a homebrew reward, and then the row is rewritten."""

    def grald(before, after, script=None, fate=None):
        bench = Bench(with_pack(tmp_path, {homes.REWARDS: one_row_table(before)}))
        bench.create("khorne").reward(1, script=script)
        if fate:
            bench.play(MeetFate(bench.id, fate, "So."))
        bench.library = with_pack(
            tmp_path, {homes.REWARDS: one_row_table(after, name="Brass Hide")}
        )
        bench.play(update_all(bench.champion, bench.library))
        assert list(outdated(bench.champion, bench.library)) == []
        return bench

    return grald


def test_the_new_effect_takes_the_old_ones_place_in_the_sum(grald):
    bench = grald(ROLLED_S, '{ do = "add", stat = "S", amount = 1 }', fate=Fate.DAEMON_PRINCE)
    assert (bench["S"], bench.names(Kind.GIFT)[1], bench.standing.gifts) == (10, "Brass Hide", 2)


def test_what_was_rolled_stays_rolled(grald):
    script = {"S": [5], "champions/gift-skin": [6]}
    bench = grald(
        f"{ROLLED_S}, {SKIN}", f'{ROLLED_S}, {SKIN}, {{ do = "fear", points = 2 }}', script
    )
    assert (bench["S"], bench["T"], bench.asked) == (9, 5, [])
    assert [fear.points for _, fear in bench.standing.lasting(fx.Fear)] == [2]


def test_a_sub_roll_that_is_taken_out_takes_its_result(grald):
    bench = grald(SKIN, "", {"champions/gift-skin": [6]})
    assert (bench["T"], bench.names(Kind.DETAIL)) == (4, [])


def test_a_row_that_only_moved_affects_nobody(tmp_path):
    bench = Bench(with_pack(tmp_path, {homes.REWARDS: one_row_table()}))
    bench.create("khorne").reward(1)
    moved = with_pack(tmp_path, {homes.REWARDS: one_row_table(dice="D6").replace('"1+"', '"1-6"')})
    assert list(outdated(bench.champion, moved)) == []


def test_nobody_fresh_from_the_shipped_tables_is_out_of_date(library):
    everyone = (
        each for seed in range(20) for each in rolled(seed, rewards=None).campaign.subjects.values()
    )
    assert [found for each in everyone for found in outdated(each, library)] == []


def test_every_shipped_effect_reads_back_as_a_sentence(library):
    said = {
        GAMES[file.id.partition("/")[0]].sentence(effect, library)
        for file in library
        for entry in file.entries
        for effect in entry.effects
    }
    assert all(words.endswith(".") and "missing" not in words for words in said)
    assert "If this is a repeat, -10 Cool, stopping at 20." in said
