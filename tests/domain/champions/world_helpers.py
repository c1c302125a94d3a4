"""Making campaigns of rivals, and playing turns in them."""

from chaos_sheet.controllers.play.meanwhile import MeanwhileRun
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.world.rivals import free_champions
from tests.helpers import rolled, shipped


def six_rivals(seed):
    campaign = Campaign()
    for number in range(6):
        campaign = rolled(seed * 6 + number, campaign=campaign).campaign
    return campaign


def living_ids(campaign):
    return [rival.id for rival in free_champions(campaign)]


def play_turns(campaign, random, turns=1):
    return MeanwhileRun(campaign, shipped(), random, living_ids(campaign), turns).play(campaign)
