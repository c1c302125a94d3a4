"""The steps that some scenarios add to the post-game sequence."""

from collections.abc import Mapping

from chaos_sheet.domain.asking import Offer, choose
from chaos_sheet.domain.games.warbands import hiring
from chaos_sheet.domain.games.warbands.band import WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Wargear
from chaos_sheet.domain.games.warbands.enums import Place, ScenarioKind
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.rules import arming, defectors
from chaos_sheet.domain.games.warbands.rules.fates import offers_of
from chaos_sheet.domain.games.warbands.rules.scoring import Report, Result
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, roll_dice


def spoils(writers: Mapping[int, WarbandWriter], report: Report, result: Result) -> Procedure[None]:
    """Resolves defections after a yielded challenge, and the trading of shards.

    `writers` has the sides that are in the campaign, by their index in the report.
    """
    surviving = {
        index: writer for index, writer in writers.items() if not writer.band.fortunes.dispersed
    }
    contest = report.scenario.contest
    winner = result.winner
    if (
        contest is ScenarioKind.CHALLENGE
        and winner is not None
        and report.sides[1 - winner].yielded
    ):
        winner_has_dispersed = winner in writers and winner not in surviving
        if winner_has_dispersed:
            return
        if loser := writers.get(1 - winner):
            yield from defectors.from_warband(loser, surviving.get(winner))
        elif victor := surviving.get(winner):
            yield from defectors.from_outside(victor)
    if contest is ScenarioKind.STONE:
        for index, writer in surviving.items():
            for _ in range(report.sides[index].shards):
                yield from _trade_shard(writer)


def _trade_shard(writer: WarbandWriter) -> Procedure[None]:
    """Trades one shard for followers' wargear."""
    writer.go_on("A shard traded")
    prompt = "Followers whom the shard arms: half of this"
    die = yield from roll_dice(D6, prompt, "shard", writer.throws)
    band = writer.band
    candidates = [
        follower
        for follower in band.followers
        if follower.kit and hiring.any_wargear(writer.library, band, follower)
    ]
    if die == D6.high and candidates:
        trades = [
            (False, "Three upgrades", "From their own lists."),
            (True, "One of anything", "Any mundane piece."),
        ]
        wants_any_piece = yield from choose("A 6 buys either", "trade", trades)
        if wants_any_piece:
            model = yield from choose("For which follower?", "follower", offers_of(candidates))
            yield from arming.take_any_wargear(writer, model.id, traded=True)
            return
    armed_ids: set[int] = set()
    for _ in range((die + 1) // 2):
        offers = [*_upgrade_offers(writer, armed_ids), (None, "No more")]
        chosen = yield from choose("Which follower gets what?", "upgrade", offers)
        if chosen is None:
            return
        model, gear, points = chosen
        arming.take_wargear(writer, model.id, gear, points)
        armed_ids.add(model.id)


def _upgrade_offers(
    writer: WarbandWriter, armed_ids: set[int]
) -> list[Offer[tuple[Model, Wargear, int] | None]]:
    """Returns an offer of (follower, wargear, points) for each upgrade that can be bought.

    Followers who are alike are offered once.
    """
    band = writer.band
    seen = set()
    offers: list[Offer[tuple[Model, Wargear, int] | None]] = []
    # A second piece in the same slot is the least use, so those are offered last.
    last_offers: list[Offer[tuple[Model, Wargear, int] | None]] = []
    for model in band.followers:
        if model.id in armed_ids:
            continue
        owned_names = ", ".join(owned.name for owned in model.bought) or "nothing else"
        text = f"It has {owned_names}."
        for gear, points in hiring.options(writer.library, model.unit):
            if gear.slot is Place.UPGRADE or not hiring.can_take(band, model, gear):
                continue
            label = f"{gear.name} for {model.title}"
            if (label, text) in seen:
                continue
            seen.add((label, text))
            offer = ((model, gear, points), label, text)
            if any(owned.slot is gear.slot for owned in model.bought):
                last_offers.append(offer)
            else:
                offers.append(offer)
    return offers + last_offers
