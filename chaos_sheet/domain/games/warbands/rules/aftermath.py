"""What some scenarios add to the post-game sequence."""

from collections.abc import Mapping

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose, choose_some
from chaos_sheet.domain.games.warbands import hiring
from chaos_sheet.domain.games.warbands.band import Band, LostStandard, WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Wargear
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.rules import arming
from chaos_sheet.domain.games.warbands.rules.fates import offers_of
from chaos_sheet.domain.games.warbands.rules.scoring import Report, Result, Tally
from chaos_sheet.domain.games.warbands.terms import Contest, Place, Tag
from chaos_sheet.engine.dice import D6, parse_dice
from chaos_sheet.engine.procedure import Procedure, roll_dice

_D3 = parse_dice("D3")


def standard(
    writer: WarbandWriter, before: Band, report: Report, result: Result, side: int
) -> None:
    """Lose it, or win it back at its captor's monolith."""
    contest = report.scenario.contest
    foe = report.sides[1 - side]
    lost = writer.band.fortunes.lost_standard
    flown = [(m, gift) for m in before.models for gift in m.gifts if Tag.STANDARD in gift.rule.tags]
    if contest is Contest.STANDARD and report.sides[side].lost_standard and flown:
        bearer, gift = flown[0]
        writer.set(lost_standard=LostStandard(foe.id, foe.name, bearer.id, gift))
        writer.note(f"Its Standard is lost to {foe.name}.")
        for model in (each for each in writer.band.models if each.id == bearer.id):
            writer.revise(model.id, gifts=tuple(each for each in model.gifts if each != gift))
    elif lost and contest is Contest.MONOLITH and side == result.winner == 0 and _holds(foe, lost):
        writer.set(lost_standard=None)
        writer.note("Its Standard is won back.")
        for model in writer.band.characters:
            if model.id == lost.bearer and not model.forsaken:
                writer.revise(model.id, gifts=(*model.gifts, lost.gift))


def _holds(foe: Tally, lost: LostStandard) -> bool:
    """A captor who is not in the campaign is known by name."""
    if foe.id and lost.captor:
        return foe.id == lost.captor
    return foe.name.casefold() == lost.captors_name.casefold()


def spoils(writers: Mapping[int, WarbandWriter], report: Report, result: Result) -> Procedure[None]:
    living = {n: each for n, each in writers.items() if not each.band.fortunes.dispersed}
    contest = report.scenario.contest
    winner = result.winner
    if contest is Contest.CHALLENGE and winner is not None and report.sides[1 - winner].yielded:
        if winner in writers and winner not in living:
            return
        if loser := writers.get(1 - winner):
            yield from _defections(loser, living.get(winner))
        elif victor := living.get(winner):
            victor.go_on("Defectors")
            count = yield from roll_dice(_D3, "Followers who defect", "defectors", victor.throws)
            victor.note(f"{count} of the foe's followers are his to choose. Add them by hand.")
    for n, writer in living.items() if contest is Contest.STONE else ():
        for _ in range(report.sides[n].shards):
            yield from _trade(writer)


def _defections(loser: WarbandWriter, victor: WarbandWriter | None) -> Procedure[None]:
    loser.go_on("Defectors")
    count = yield from roll_dice(_D3, "Followers who defect", "defectors", loser.throws)
    offers = offers_of(sorted(loser.band.followers, key=lambda each: -each.worth))
    taken = yield from choose_some("Whom does the victor take?", "defector", offers, count)
    for model in taken:
        loser.lose(model, f"{model.title} defects.")
    if victor is None:
        return
    victor.go_on("Defectors")
    own = victor.band.champion.mark if victor.band.champion else None
    for model in taken:
        fortunes = victor.band.fortunes
        stripped = bool(own and model.mark and model.mark.id != own.id)
        model = evolve(
            model,
            id=fortunes.hired + 1,
            ally=model.unit.home != fortunes.book and not model.has(Tag.SPAWN),
        )
        victor.put(evolve(model, mark=None, apostate=True) if stripped else model)
        victor.note(f"{model.title} joins{', and loses its mark' * stripped}.")


def _trade(writer: WarbandWriter) -> Procedure[None]:
    writer.go_on("A shard traded")
    die = yield from roll_dice(
        D6, "Followers whom the shard arms: half of this", "shard", writer.throws
    )
    band = writer.band
    able = [m for m in band.followers if m.kit and hiring.any_wargear(writer.library, band, m)]
    ways = [
        (False, "Three upgrades", "From their own lists."),
        (True, "One of anything", "Any mundane piece."),
    ]
    if die == D6.high and able and (yield from choose("A 6 buys either", "trade", ways)):
        model = yield from choose("For which follower?", "follower", offers_of(able))
        yield from arming.take_any_wargear(writer, model.id, traded=True)
        return
    armed: set[int] = set()
    for _ in range((die + 1) // 2):
        offers = [*_upgrades(writer, armed), (None, "No more")]
        if not (chosen := (yield from choose("Which follower gets what?", "upgrade", offers))):
            return
        model, gear, points = chosen
        arming.take_wargear(writer, model.id, gear, points)
        armed.add(model.id)


def _upgrades(
    writer: WarbandWriter, armed: set[int]
) -> list[Offer[tuple[Model, Wargear, int] | None]]:
    """Like followers are offered once."""
    band = writer.band
    found: dict[tuple[str, str], tuple[Model, Wargear, int]] = {}
    for model in (each for each in band.followers if each.id not in armed):
        for gear, points in hiring.options(writer.library, model.unit):
            if gear.slot is not Place.UPGRADE and hiring.can_take(band, model, gear):
                has = ", ".join(each.name for each in model.bought) or "nothing else"
                found.setdefault(
                    (f"{gear.name} for {model.title}", f"It has {has}."), (model, gear, points)
                )
    # A second weapon is the least use, so it comes last.
    ranked = sorted(
        found.items(), key=lambda e: any(g.slot is e[1][1].slot for g in e[1][0].bought)
    )
    return [(choice, label, text) for (label, text), choice in ranked]
