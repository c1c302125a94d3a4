import pytest
from attrs import evolve

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.domain.campaign import ChronicleEntry, Side
from chaos_sheet.domain.dates import Calendar
from chaos_sheet.domain.front_page.describe import front_page
from chaos_sheet.domain.front_page.parts import Item, Link
from chaos_sheet.domain.games.champions.commands.career import Battle
from chaos_sheet.domain.games.champions.rules.battles import Conduct
from chaos_sheet.domain.games.champions.story.lines import RolledRow, Story, StoryLine, StoryPart
from chaos_sheet.domain.next_game import NextGame
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.domain.tree_order import TreeOrder
from chaos_sheet.domain.world import Place, World
from tests.helpers import load_campaign


def said(campaign, part_id):
    [part] = [part for part in front_page(campaign).parts if part.id == part_id]
    return [item.rule.line for item in part.open_items]


def with_entry(campaign, text, **more):
    entry = ChronicleEntry(seq=campaign.sequence + 1, day=campaign.day, text=text, **more)
    return evolve(campaign, sequence=entry.seq, records=(*campaign.records, entry))


def with_hook(campaign, id, text):
    story = Story((StoryLine(part=StoryPart.HOOK, text=text),))
    return campaign.with_subjects(evolve(campaign.subjects[id], story=story))


def fight(driver, day, slain=False):
    sides = (Side("A", (driver.id,)), Side("The watch", won=True))
    conduct = {driver.id: Conduct(slain=slain)}
    battle = Battle(day=day, place=f"Ford {day}", text="Rain.", sides=sides, conduct=conduct)
    driver.play(battle, {"whim": [1], "rising": [100]} if slain else None)


def test_the_news_starts_at_the_last_battle_at_the_table_with_deaths_first(driver):
    driver.create("khorne", name="Grald")
    fight(driver, 5)
    fight(driver, 9, slain=True)
    sides = (Side("A"), Side("B"))
    campaign = with_entry(driver.campaign, "A raid.", sides=sides, off_screen=True)
    death, raid, battle, *rest = said(campaign, "news")
    assert "Grald" in death and "slain" in death
    assert raid == "Day 9: A raid."
    assert "Ford 9" in battle and battle.endswith(" Rain.")
    assert not any("Day 5" in line for line in rest)


def test_a_later_mark_starts_the_news_afresh(driver):
    fight(driver.create("khorne"), 5)
    campaign = evolve(driver.campaign, next_game=NextGame(news_after=driver.campaign.sequence))
    assert said(campaign, "news") == []
    campaign = with_entry(with_entry(campaign, "Snow."), "Thaw.")
    assert said(campaign, "news") == ["Day 5: Thaw.", "Day 5: Snow."]


@pytest.mark.parametrize("words", ["Snow falls. ", "雪が降る。"])
def test_a_long_entry_is_cut_short(driver, words):
    campaign = with_entry(driver.create("khorne").campaign, words * 100)
    line = said(campaign, "news")[0]
    assert line.endswith("…") and 250 < len(line) < 300


@pytest.mark.parametrize(
    ("margin", "expected"),
    [
        (0, ["Grald: Becomes Spawn at the next Eye of God."]),
        (1, ["Grald: One attribute short of Spawn."]),
        (2, ["Grald: Two attributes short of Spawn."]),
        (3, []),
    ],
)
def test_who_is_near_his_fate_follows_the_house_rules(driver, margin, expected):
    driver.create("khorne", name="Grald")
    driver.switch(attributes_for_spawn=driver.state.attributes + margin)
    assert said(driver.campaign, "fates") == expected


def test_a_hook_is_open_until_it_is_used_and_a_new_one_is_open_again(driver):
    campaign = with_hook(driver.create("khorne", name="Grald").campaign, driver.id, "A bell.")
    assert said(campaign, "hooks") == ["Grald: A bell."]
    used = evolve(campaign, next_game=NextGame().with_hook(driver.id, "A bell.", True))
    assert said(used, "hooks") == []
    assert said(with_hook(used, driver.id, "A well."), "hooks") == ["Grald: A well."]


def test_a_used_hook_stays_used_while_its_words_follow_the_sheet(driver):
    driver.create("khorne", name="Grald")
    sentences = (RolledRow(text="{name} rings a bell."),)
    line = StoryLine(part=StoryPart.HOOK, text="", label="The bell", sentences=sentences)
    grald = evolve(driver.campaign.subjects[driver.id], story=Story((line,)))
    campaign = driver.campaign.with_subjects(grald)
    [hook] = next(part.items for part in front_page(campaign).parts if part.id == "hooks")
    renamed = campaign.with_subjects(evolve(grald, name="Ulf"))
    assert said(renamed, "hooks") == ["Ulf: Ulf rings a bell."]
    used = evolve(renamed, next_game=NextGame().with_hook(driver.id, hook.key, True))
    assert said(used, "hooks") == []


def test_the_printed_news_is_in_order_and_gives_a_date_once(driver):
    campaign = evolve(driver.create("khorne").campaign, day=2)
    campaign = with_entry(with_entry(campaign, "Snow."), "Thaw.")
    news = front_page(campaign).sheet().sections[0]
    first, second = news.blocks[0].rules
    assert (first.name, second.line) == ("Day 1", "Day 2: Snow. Thaw.")


def test_a_date_in_the_news_has_its_year_only_if_that_is_another():
    assert Calendar(2512).seen_from(400, 2) == "1 Nachexen"
    assert Calendar(2512).seen_from(401, 2) == "1 Nachexen 2512"


def test_the_dead_and_the_retired_have_no_hooks(driver):
    driver.campaign = with_hook(driver.create("khorne").campaign, driver.id, "A bell.")
    assert said(evolve(driver.campaign, tree_order=TreeOrder(retired=(driver.id,))), "hooks") == []
    fight(driver, 2, slain=True)
    assert said(driver.campaign, "hooks") == []


def test_places_are_listed_by_holder(driver):
    driver.create("khorne", name="Grald")
    holders = {"Mill": None, "Ford": driver.id, "Keep": driver.id}
    places = tuple(Place(id=f"place-{name}", name=name, holder=id) for name, id in holders.items())
    campaign = evolve(driver.campaign, world=World(places))
    assert said(campaign, "places") == ["Grald: Ford and Keep.", "Still free: Mill."]


def test_only_whole_names_are_links_and_the_longest_wins():
    links = (Link("Ulf", "ulf"), Link("Ulf (old)", "old"))
    item = Item(Rule("Day 1", "Ulf (old) met Ulfric and Ulf."), links=links)
    assert [(words, link and link.id) for words, link in item.pieces()] == [
        ("Ulf (old)", "old"),
        (" met Ulfric and ", None),
        ("Ulf", "ulf"),
        (".", None),
    ]


def test_a_name_with_a_sharp_s_is_a_link():
    place = Link("Weißbruck", "town", is_place=True)
    item = Item(Rule("Day 1", "Weißbruck fell."), links=(place,))
    assert list(item.pieces()) == [("Weißbruck", place), (" fell.", None)]


@pytest.mark.parametrize("game", ["warbands", "favoured", "crusade", "citadel"])
def test_another_game_has_standings_in_place_of_fates_hooks_and_rumours(game):
    campaign = load_campaign(RESOURCES / "examples" / f"{game}.toml")
    assert [part.id for part in front_page(campaign).parts] == ["news", "standings", "places"]
    assert len(said(campaign, "standings")) == len(campaign.under(None))
    assert said(campaign, "news")
