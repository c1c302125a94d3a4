from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.crusade import fighting, market, table_ids
from chaos_sheet.domain.games.crusade.allegiance import Align, Betray, marks_of
from chaos_sheet.domain.games.crusade.band import Price, total
from chaos_sheet.domain.games.crusade.between_games import Award, SaveCrusadeRoster
from chaos_sheet.domain.games.crusade.entries import Power
from chaos_sheet.domain.games.crusade.limits import broken_rules
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.tables import RuleError
from tests.domain.crusade.helpers import veterans
from tests.helpers import load_campaign, new_document, save_campaign

ACTS = ("buy", "buy", "buy", "give up", "award", "begin", "end", "swear", "swear", "undo", "redo")


def act(document, id, what, random):
    """What it adds to the band's wealth, or takes from it; None if the dice decide."""
    library, band = document.library, document.campaign.subjects[id].band
    if what == "buy":
        model, stall = random.choice([*band.models, None]), random.choice(market.CATALOGUES)
        offer = random.choice(list(market.offers(library, band, stall, model)))
        document.run(what, SaveCrusadeRoster(market.buy(band, offer), id=id))
    elif what == "give up" and band.purchases:
        gone = random.choice(band.purchases)
        document.run(
            what, SaveCrusadeRoster(market.give_up(band, gone, band.standing.bought), id=id)
        )
        spent = (gone, *band.kit(gone))
        return -total(each.paid for each in spent if band.fight or each.game < band.standing.games)
    elif what == "award":
        document.run(what, Award(id, gift := Price(random.randint(-5, 30), random.randint(-5, 9))))
        return gift
    elif what == "begin" and not band.fight:
        document.run(what, fighting.BeginGame(id))
    elif what == "end":
        document.run(what, fighting.EndGame(id=id, pips=0, casualties=1, tribute=2))
        return Price(0, 2)
    elif what == "swear":
        power = random.choice(library.entries(table_ids.POWERS, Power))
        if band.standing.power:
            document.run(what, Betray(id, power))
        elif marks := marks_of(library, band, power):
            document.run(what, Align(id, power, marks[0].ware))
    return Price()


def test_the_ledger_balances_through_buying_betrayal_and_undo(qapp, tmp_path_factory, thorough):
    @settings(max_examples=40 if thorough else 12)
    @given(st.lists(st.sampled_from(ACTS), min_size=15, max_size=40), st.integers(0, 2**32))
    def check(acts, seed):
        assert_the_ledger_balances(acts, seed, tmp_path_factory.mktemp("ledger") / "a.toml")

    check()


def assert_the_ledger_balances(acts, seed, path):
    document, random = new_document(Random(seed)), Random(seed)
    document.run("Found", SaveCrusadeRoster())
    [id], stack = document.campaign.subjects, document.undo_stack
    document.run("Award", Award(id, Price(30, 10)))
    wealth = {2: Price(50, 20)}
    for what in acts:
        at = stack.index()
        if what == "redo" or (what == "undo" and at > 2):
            getattr(stack, what)()
        with suppress(RuleError):
            change = act(document, id, what, random)
            if what not in ("undo", "redo") and stack.index() > at:
                wealth[stack.index()] = wealth[at] + change
        crusade = document.campaign.subjects[id]
        band = crusade.band
        assert band.purse + total(each.paid for each in band.purchases) == wealth[stack.index()]
        assert not any(left.is_debt for _, _, left in crusade.ledger())
    save_campaign(document.campaign, path)
    assert load_campaign(path) == document.campaign


def test_every_rolled_warband_is_legal_and_spends_nearly_all(library, thorough):
    for seed in range(100 if thorough else 30):
        outcome = run_unattended(SaveCrusadeRoster(), Campaign(), library, Seeded(Random(seed)))
        band = outcome.campaign.subjects[outcome.subject].band
        assert broken_rules(library, band) == []
        assert band.troops_required and band.purse.favor < 3 and band.purse.tribute < 1


@pytest.mark.parametrize("god", ["khorne", "slaanesh", "unaligned"])
def test_rolled_purchases_keep_the_rules_past_every_gate(library, god, thorough):
    cult = veterans(god)
    if not thorough:
        cult.award(-120, -120)
    cult.play(SaveCrusadeRoster(id=cult.id))
    assert broken_rules(library, cult.band) == [] and cult.band.purse.favor < 3
