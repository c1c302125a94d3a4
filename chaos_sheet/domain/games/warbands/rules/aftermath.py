"""The steps that some scenarios add to the post-game sequence."""

from collections.abc import Mapping

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose, choose_some
from chaos_sheet.domain.games.warbands import hiring
from chaos_sheet.domain.games.warbands.band import Band, LostStandard, WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Wargear
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.rules import arming
from chaos_sheet.domain.games.warbands.rules.fates import offers_of
from chaos_sheet.domain.games.warbands.rules.scoring import Report, Result, SideReport
from chaos_sheet.domain.games.warbands.terms import Place, ScenarioKind, Tag
from chaos_sheet.engine.dice import D6, parse_dice
from chaos_sheet.engine.procedure import Procedure, roll_dice

_D3 = parse_dice("D3")


def standard(
    writer: WarbandWriter, before: Band, report: Report, result: Result, side: int
) -> None:
    """Records that the band has lost its Standard, or won it back at its captor's monolith.

    `before` is the band before its casualties, which may include the bearer.
    """
    contest = report.scenario.contest
    foe = report.sides[1 - side]
    lost = writer.band.fortunes.lost_standard
    won_as_attacker = side == 0 and result.winner == 0
    if contest is ScenarioKind.STANDARD and report.sides[side].lost_standard:
        for bearer in before.models:
            for gift in bearer.gifts:
                if Tag.STANDARD in gift.rule.tags:
                    _lose_standard(writer, LostStandard(foe.id, foe.name, bearer.id, gift))
                    return
    elif lost and contest is ScenarioKind.MONOLITH and won_as_attacker and _is_captor(foe, lost):
        _regain_standard(writer, lost)


def _lose_standard(writer: WarbandWriter, lost: LostStandard) -> None:
    writer.set(lost_standard=lost)
    writer.note(f"Its Standard is lost to {lost.captors_name}.")
    for model in writer.band.models:
        if model.id == lost.bearer:
            writer.revise(model.id, gifts=tuple(gift for gift in model.gifts if gift != lost.gift))


def _regain_standard(writer: WarbandWriter, lost: LostStandard) -> None:
    writer.set(lost_standard=None)
    writer.note("Its Standard is won back.")
    for model in writer.band.characters:
        if model.id == lost.bearer and not model.forsaken:
            writer.revise(model.id, gifts=(*model.gifts, lost.gift))


def _is_captor(foe: SideReport, lost: LostStandard) -> bool:
    """Returns whether the foe holds the Standard. One outside the campaign is matched by name."""
    if foe.id and lost.captor:
        return foe.id == lost.captor
    return foe.name.casefold() == lost.captors_name.casefold()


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
            yield from _defections(loser, surviving.get(winner))
        elif victor := surviving.get(winner):
            victor.go_on("Defectors")
            count = yield from roll_dice(_D3, "Followers who defect", "defectors", victor.throws)
            victor.note(f"{count} of the foe's followers are his to choose. Add them by hand.")
    if contest is ScenarioKind.STONE:
        for index, writer in surviving.items():
            for _ in range(report.sides[index].shards):
                yield from _trade_shard(writer)


def _defections(loser: WarbandWriter, victor: WarbandWriter | None) -> Procedure[None]:
    """Moves D3 followers to the victor, who is None if he is not in the campaign."""
    loser.go_on("Defectors")
    count = yield from roll_dice(_D3, "Followers who defect", "defectors", loser.throws)
    offers = offers_of(sorted(loser.band.followers, key=lambda follower: -follower.worth))
    defectors = yield from choose_some("Whom does the victor take?", "defector", offers, count)
    for model in defectors:
        loser.lose(model, f"{model.title} defects.")
    if victor is None:
        return
    victor.go_on("Defectors")
    victors_mark = victor.band.champion.mark if victor.band.champion else None
    for model in defectors:
        fortunes = victor.band.fortunes
        is_ally = model.unit.home != fortunes.book and not model.has(Tag.SPAWN)
        model = evolve(model, id=fortunes.hired + 1, ally=is_ally)
        if victors_mark and model.mark and model.mark.id != victors_mark.id:
            victor.put(evolve(model, mark=None, apostate=True))
            victor.note(f"{model.title} joins, and loses its mark.")
        else:
            victor.put(model)
            victor.note(f"{model.title} joins.")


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
