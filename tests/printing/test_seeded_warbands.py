"""Seeded warbands, on both papers and in every layout: 5, or 200 with --thorough."""

from functools import cache

import pytest

from chaos_sheet.controllers.print.page_builder import Layout
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind
from tests.helpers import rolled
from tests.printing.helpers import EVERY_LAYOUT, assert_tidy, job, read, squashed
from tests.seeds import seeds

pytestmark = pytest.mark.usefixtures("qapp")
BATCH = 5
FATES = {7: Fate.DAEMON_PRINCE, 13: Fate.SPAWN, 17: Fate.SKELETON}
SEEDS = sorted(range(200), key=lambda seed: seed not in (0, 4, *FATES))
"""The first batch has a beginner, a wizard and each fate."""


@cache
def warbands(batch):
    campaign = Campaign()
    for seed in SEEDS[batch * BATCH :][:BATCH]:
        n = seed % 20
        origin = {"rewards": n % 11, "fate": FATES.get(n), "wizard_level": 2 * (n == 4)}
        campaign = rolled(seed, campaign=campaign, **origin).campaign
    return campaign


def assert_all_named(campaign, head, text):
    for each in (head, *campaign.all_under(head.id)):
        if each is head or each.state.fate is not Fate.DEAD:
            for holding in each.state.of_kind(Kind.ATTRIBUTE, *GIFTS):
                assert squashed(holding.name) in text, (each.name, holding.name)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("batch", seeds(usual=1, thorough=len(SEEDS) // BATCH))
def test_every_layout_is_tidy_and_the_gms_name_every_gift_and_attribute(batch, paper):
    campaign = warbands(batch)
    heads = campaign.under(None)
    for order in EVERY_LAYOUT:
        for_gm = not order.get("players") and order["layout"] in (Layout.SHEETS, Layout.CARDS)
        for head in heads if for_gm else [None]:
            done = job(campaign, *([head.id] if head else []), paper=paper, **order)
            for page in done.pages:
                assert_tidy(page)
            if head:
                assert_all_named(campaign, head, "".join(read(done)))
                assert all(page.used > 0.6 for page in done.pages[:-1]), "a careless break"
            elif order == {"layout": Layout.GAME_NIGHT}:
                pages = list(zip(done.pages, read(done), strict=True))
                for each in heads:
                    own = (text for page, text in pages if page.title.startswith(each.full_name))
                    assert_all_named(campaign, each, "".join(own))
