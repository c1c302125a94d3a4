import pytest

from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.wfrp.profile import Stat
from tests.helpers import load_campaign, rolled, save_campaign

GODS = ("khorne", "slaanesh", "nurgle", "tzeentch", "undivided")


@pytest.mark.parametrize("god", GODS)
def test_whole_careers_reach_a_fate_and_reload_unchanged(god, tmp_path, thorough):
    game, fates = GAMES["champions"], set()
    for batch in range(0, 400 if thorough else 20, 20):
        campaign = None
        for seed in range(batch, batch + 20):
            outcome = rolled(
                f"{god} {seed}",
                None,
                campaign,
                None,
                god=god,
                wizard_level=seed % 8 // 6,
                loner=seed % 4 > 0,
            )
            campaign, state = (
                outcome.campaign,
                outcome.campaign.subjects[outcome.subject].state,
            )
            fates.add(state.fate)
            assert min(state.value(stat) for stat in Stat) >= 0
            assert min(state.value(Stat.S), state.value(Stat.T)) >= 1
            assert game.sheets.sheet(campaign, outcome.subject).sections
        seqs = [step.seq for each in campaign.subjects.values() for step in each.steps]
        assert len(set(seqs)) == len(seqs) == campaign.sequence
        save_campaign(campaign, tmp_path / "careers.toml")
        assert load_campaign(tmp_path / "careers.toml") == campaign
    assert {Fate.DAEMON_PRINCE, Fate.SPAWN} <= fates <= set(Fate)


def test_the_same_seed_gives_the_same_champion():
    assert rolled(5) == rolled(5) != rolled(6)


@pytest.mark.parametrize("fate", [Fate.DAEMON_PRINCE, Fate.SPAWN])
def test_a_fate_can_be_asked_for(fate):
    outcome = rolled(1, rewards=None, fate=fate)
    assert outcome.campaign.subjects[outcome.subject].state.fate is fate


def test_a_champion_of_many_rewards_is_still_alive():
    outcome = rolled(1, rewards=25)
    state = outcome.campaign.subjects[outcome.subject].state
    assert (state.fate, state.rewards) == (None, 27)
