"""Rolled warbands, each through ten games: 16, or 500 with --thorough."""

from random import Random

import pytest
from attrs import fields

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.band import Warband
from chaos_sheet.domain.games.warbands.enums import Rank, Stat, Tag
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.rolling import roll_recruits
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.rules.enlisting import Enlist, RollWarband
from chaos_sheet.domain.games.warbands.rules.post_game import PostGame
from chaos_sheet.domain.games.warbands.rules.scoring import ModelReport, Report, SideReport
from chaos_sheet.domain.games.warbands.selection import broken_rules
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from tests.domain.warbands.helpers import scenario
from tests.helpers import at_random, load_campaign, save_campaign, shipped
from tests.seeds import seeds


def tally(warband, random):
    def conduct():
        flags = {key: random.random() < 0.2 for key in ("out", "mount_out", "in_their_zone")}
        return ModelReport(**flags, wounds_caused=random.randrange(5), out_to=random.randrange(4))

    flags = {
        key: random.random() < 0.3 for key in ("routed", "yielded", "lost_standard", "slew_monster")
    }
    models = {model.id: conduct() for model in warband.band.models}
    return SideReport(
        id=warband.id, name=warband.name, models=models, shards=random.randrange(3), **flags
    )


def assert_sound(band, rules):
    assert len(band.ranked(Rank.CHAMPION)) == (not band.fortunes.dispersed)
    assert len(band.ranked(Rank.ASPIRANT)) <= 3 and band.fortunes.bank >= 0
    assert len({model.id for model in band.models}) == len(band.models)
    assert sum(bool(model.level) for model in band.models) <= 1
    assert not (band.fortunes.lost_standard and any(m.has(Tag.STANDARD) for m in band.models))
    for model in band.models:
        assert not (model.is_character and (model.ally or model.has(Tag.SPAWN)))
        assert bool(model.spells) == bool(model.level) or band.fortunes.dispersed
        assert model.rating(Stat.W, rules.true_wounds).value <= (10 if rules.true_wounds else 3)
        for stat in Stat:
            assert sum(a.amount for a in model.advances if a.mount and a.stat is stat) <= 2
            assert sum(a.amount for a in model.advances if a.stat is stat and not a.mount) < 10


@pytest.mark.parametrize("seed", seeds(usual=2, thorough=25))
def test_rolled_warbands_are_legal_stay_sound_and_reload_equal(seed, tmp_path, thorough):
    random = Random(seed)
    rules = HouseRules(**{each.name: random.random() < 0.4 for each in fields(HouseRules)})
    campaign = Campaign(house_rules={table_ids.GAME: rules})

    anyhow = at_random(random)

    def play(command):
        return run_unattended(command, campaign, shipped(), anyhow).campaign

    for _ in range(20 if thorough else 8):
        campaign = play(RollWarband())
    for warband in campaign.every(Warband):
        assert broken_rules(RosterDraft.of(RosterOccasion.FOUNDING, warband.band, rules)) == []
        assert warband.band.value == 100
    for _ in range(10):
        waiting = [each for each in campaign.every(Warband) if not each.band.fortunes.dispersed]
        random.shuffle(waiting)
        while waiting:
            played = scenario(random.randint(1, 7))
            sides = [
                tally(waiting.pop(), random) if waiting else SideReport(name="Strangers")
                for _ in range(played.contest.players)
            ]
            campaign = play(PostGame(Report(played, sides)))
        for warband in campaign.every(Warband):
            assert_sound(warband.band, rules)
            roster = roll_recruits(
                shipped(), RosterDraft.of(RosterOccasion.GROWTH, warband.band, rules), random
            )
            if roster.recruits and not warband.band.fortunes.dispersed:
                assert broken_rules(roster) == []
                campaign = play(Enlist(roster, id=warband.id))
                after = campaign.subjects[warband.id].band
                assert (
                    after.value + after.fortunes.bank
                    == warband.band.value + warband.band.fortunes.bank
                )
    save_campaign(campaign, tmp_path / "c.toml")
    assert load_campaign(tmp_path / "c.toml") == campaign
    for warband in campaign.every(Warband):
        assert warband.band.fortunes.dispersed or warband.band.fortunes.games == 10
        assert all(
            game_of(warband).sheets.sheet(campaign, warband.id, use).sections
            for use in SheetPurpose
        )
