"""The GM's own rows act by their tags, and so do the first release's, which had none."""

import pytest
from attrs import evolve

from chaos_sheet.domain.games.crusade import market, table_ids
from chaos_sheet.domain.games.crusade.between_games import SaveCrusadeRoster
from chaos_sheet.domain.games.crusade.conditions import Condition
from chaos_sheet.domain.games.crusade.effects import AddDice
from chaos_sheet.domain.games.crusade.enums import Tag
from chaos_sheet.domain.games.crusade.fight_editor import why_not_mark
from chaos_sheet.domain.games.crusade.rule_tags import has_tag
from tests.domain.crusade.helpers import BRAWLER, LEADER, Cult, offer
from tests.domain.crusade.test_conditions import hit, rules, toggle, who
from tests.helpers import shipped


def with_own_reward(tag, **fields):
    """Returns a warband in a game, whose leader has a reward of the GM's own."""
    cult = Cult()
    bought = offer(cult.band, "rewards/grim", LEADER)
    ware = evolve(bought.ware, id="own", name="Own", text="Mine.", favor=0, tags=(tag,), **fields)
    free = evolve(bought, ware=ware, paid=bought.paid - bought.paid)
    cult.play(SaveCrusadeRoster(market.buy(cult.band, free), id=cult.id))
    return cult.begin()


def test_own_rows_raise_base_melee_and_prevent_a_death_or_a_knockout():
    cult = with_own_reward(Tag.BASE_MELEE, effects=(AddDice(dice="o"),))
    assert cult.stats(LEADER).base_melee.typed == "OOOo"
    assert "Own: " in hit(with_own_reward(Tag.WOUNDED_NOT_KILLED), LEADER, 9)
    leader = who(with_own_reward(Tag.NEVER_KNOCKED_OUT), LEADER)
    assert why_not_mark(leader, Condition.KNOCKED_OUT).startswith("Own: ")


def test_own_rows_follow_from_hits_and_conditions():
    assert "Own: the weapon" in hit(with_own_reward(Tag.JAMS_ATTACKERS), LEADER)
    assert "Own: Mine." in toggle(with_own_reward(Tag.IGNORES_WOUNDS), LEADER, Condition.WOUNDED)
    assert "Own: Mine." in toggle(with_own_reward(Tag.STUN_REMINDER), LEADER, Condition.STUNNED)
    assert [rule.name for rule in who(with_own_reward(Tag.REMINDER), LEADER).reminders] == ["Own"]
    cult = with_own_reward(Tag.HEALS_WHEN_A_TROOP_DIES)
    hit(cult, LEADER)
    assert "Own: " in hit(cult, BRAWLER)


@pytest.mark.parametrize(
    "tag", [Tag.WOUNDS_ITS_USER, Tag.STUNS_ITS_USER, Tag.MOVES_CONDITIONS, Tag.SPARES_THOSE_NEAR]
)
def test_own_rows_are_offered_as_rules_to_use(tag):
    cult = with_own_reward(tag)
    toggle(cult, BRAWLER, Condition.STUNNED)
    assert [label.partition(":")[0] for label in rules(cult, LEADER)] == ["Own"]


def test_a_copy_from_before_the_tags_acts_as_the_shipped_row_does():
    older_tags = list(Tag)[: list(Tag).index(Tag.BASE_MELEE)]
    tagged = 0
    for catalogue in shipped().in_folder(table_ids.GAME):
        for entry in catalogue.entries:
            copy = evolve(entry, tags=tuple(tag for tag in entry.tags if tag in older_tags))
            assert {tag for tag in Tag if has_tag(copy, tag)} == set(entry.tags), entry.ref
            tagged += copy != entry
    assert tagged == 19
