from random import Random

import pytest

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import NewChampion
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.table_check import problems
from chaos_sheet.engine.tables import RuleError
from tests.helpers import one_row_table, with_pack


def champions(count=1, rewards=1):
    return (
        '{ do = "follower", role = "champion", creature = "champions/races/human", '
        f'count = "{count}", rewards = {rewards} }}'
    )


def one_in_ten(effect):
    rest = '[[rows]]\nid = "rest"\nroll = "11+"\nname = "Nothing"'
    return one_row_table(effect, more=rest).replace('"1+"', '"1-10"', 1)


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (table_ids.REWARDS, one_row_table(champions())),
        (table_ids.REWARDS, one_row_table(champions("D6", 3))),
        (table_ids.ATTRIBUTES, one_row_table(champions(rewards=0))),
    ],
)
def test_it_is_found_by_the_check_and_refused_early_by_name(tmp_path, table, text):
    library = with_pack(tmp_path, {table: text})
    assert [(p.file, p.entry) for p in problems(library) if "loop" in p.text] == [(table, "only")]
    asked = []

    def counting(request):
        asked.append(request)
        return request.unattended(Random(len(asked)))

    with pytest.raises(RuleError, match=f'"{table}/only" grants champions who'):
        run_unattended(NewChampion(origin=Origin(), rewards=1), Campaign(), library, counting)
    assert len(asked) < 1000


@pytest.mark.parametrize(
    ("effect", "is_endless"), [(champions(2, 3), False), (champions("D6", 3), True)]
)
def test_a_rare_row_is_endless_only_if_each_generation_is_larger(tmp_path, effect, is_endless):
    library = with_pack(tmp_path, {table_ids.REWARDS: one_in_ten(effect)})
    assert any("loop" in problem.text for problem in problems(library)) is is_endless
