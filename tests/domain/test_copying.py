from attrs import evolve

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.domain.campaign import Campaign, ChronicleEntry
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.copying import copy_between_campaigns
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from tests.helpers import FORMAT_1, load_campaign, rolled, save_campaign


def example(game):
    return load_campaign(RESOURCES / "examples" / f"{game}.toml")


def ties(campaign):
    return sorted(
        (subject.name, tie.role, campaign.subjects[tie.id].name)
        for subject in campaign.subjects.values()
        for tie in subject.ties
    )


def entries(campaign):
    return [
        (record.text, [campaign.subjects[id].name for id in record.mentioned])
        for record in campaign.records
        if record.mentioned
    ]


def next_battle(campaign, id):
    text = stat_block(game_of(campaign.subjects[id]).sheets.sheet(campaign, id, SheetPurpose.SHEET))
    return text[text.index("Against ") :].partition(".")[0]


def with_a_battle_set_up():
    campaign = example("warbands")
    band = next(band for band in campaign.under(None) if band.band.fortunes.fixture)
    [opponent] = set(band.band.fortunes.fixture.sides) - {band.id}
    return campaign, band, campaign.subjects[opponent]


def test_warbands_that_come_together_keep_their_ties_and_entries(tmp_path):
    source = load_campaign(FORMAT_1 / "champions.toml")
    note = ChronicleEntry(seq=source.sequence + 1, day=58, text="Limps.", about=("grakhash-37",))
    source = evolve(source, sequence=note.seq, records=(*source.records, note))
    assert {role for _, role, _ in ties(source)} == {"leader", "rival", "sponsor", "forerunner"}
    target = rolled(1, rewards=0, loner=True).campaign
    copied = copy_between_campaigns(target, source, [head.id for head in source.under(None)])
    assert (ties(copied.campaign), entries(copied.campaign)) == (ties(source), entries(source))
    assert [line for line in copied.left_behind if "nobody in particular" not in line] == []
    battles = {record.seq for record in copied.campaign.records if record.sides}
    causes = {step.cause for each in copied.campaign.every(ChaosCharacter) for step in each.steps}
    assert battles <= causes
    save_campaign(copied.campaign, tmp_path / "a.toml")
    assert load_campaign(tmp_path / "a.toml") == copied.campaign


def test_a_tie_that_is_cut_is_named_and_never_taken_for_a_namesakes():
    source = load_campaign(FORMAT_1 / "champions.toml")
    copied = copy_between_campaigns(source, source, ["grakhash-37"])
    copy = copied.campaign.subjects[copied.ids[0]]
    assert (copy.ties, copy.state.sponsor) == ((), None)
    assert {"Grakhash's rival, Lascise.", "Grakhash's sponsor, Torgath."} <= set(copied.left_behind)


def test_an_heir_or_a_sponsored_champion_who_stays_behind_is_named():
    source = load_campaign(FORMAT_1 / "champions.toml")
    heads = {head.name: head.id for head in source.under(None)}
    copied = copy_between_campaigns(Campaign(), source, [heads["Vurmula"], heads["Torgath"]])
    assert {"Vurmula's heir, Sluddub.", "Torgath's champion, Grakhash."} <= set(copied.left_behind)


def test_a_pending_opponent_is_the_copy_or_else_is_known_by_name():
    source, band, opponent = with_a_battle_set_up()
    both = copy_between_campaigns(Campaign(sequence=500), source, [band.id, opponent.id])
    assert set(both.campaign.subjects[both.ids[0]].band.fortunes.fixture.sides) == set(both.ids)
    alone = copy_between_campaigns(Campaign(sequence=500), source, [band.id])
    assert next_battle(alone.campaign, alone.ids[0]) == "Against the Brazen Reavers"
    assert f"{band.name}'s next opponent, {opponent.name}." in alone.left_behind


def test_a_deleted_opponent_is_known_by_name():
    campaign, band, opponent = with_a_battle_set_up()
    assert next_battle(campaign.without([opponent.id]), band.id) == "Against the Brazen Reavers"
