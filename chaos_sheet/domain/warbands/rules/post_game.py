"""The post-game sequence."""

from attrs import evolve, frozen

from chaos_sheet.domain.asking import choose, each_die
from chaos_sheet.domain.campaign import Campaign, Record, Side
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.warbands.band import Band, Scribe, Warband
from chaos_sheet.domain.warbands.entries import Beast
from chaos_sheet.domain.warbands.model import Model
from chaos_sheet.domain.warbands.rules import advancement, aftermath, arming, fates
from chaos_sheet.domain.warbands.rules.scoring import Report, Result, Tally, judge
from chaos_sheet.domain.warbands.selection import new_faults
from chaos_sheet.domain.warbands.terms import Contest, Tag
from chaos_sheet.engine.dice import D6, parse_dice
from chaos_sheet.engine.procedure import Procedure, roll_dice

_GROWTH_DICE = 3
_POOR_DIE = 3


def result_of(campaign: Campaign, report: Report) -> Result:
    bands = [campaign.get(side.id, Warband).band if side.id else Band() for side in report.sides]
    return judge(report, bands)


@frozen
class PostGame:
    report: Report

    def __call__(self, draft: Draft) -> Procedure[str]:
        report, result = self.report, result_of(draft.base, self.report)
        record = self._record(draft, result)
        scribes = {n: Scribe.of(draft, side.id) for n, side in enumerate(report.sides) if side.id}
        for n, scribe in scribes.items():
            before, side, won = scribe.band, report.sides[n], result.winner == n
            scribe.cause = scribe.begin(record.title, record.seq)
            lone_rout = side.routed and not all(each.routed for each in report.sides)
            how = "Won" if won else "Drawn" if result.winner is None and not lone_rout else "Lost"
            foes = ", ".join(each.name for each in report.sides if each is not side)
            scribe.note(f"{record.text} Against {foes}. {how}{f' {result.why}' * won}.")
            yield from _casualties(scribe, side, report.scenario.contest)
            aftermath.standard(scribe, before, report, result, n)
            yield from _prince_departs(scribe)
            yield from fates.succession(scribe)
            for model in scribe.band.characters:
                # A Prince has had all that the gods give.
                if model.games_left is None:
                    wounds = side.of(model.id).wounds_caused
                    yield from advancement.advance(scribe, model.id, wounds, won)
            yield from fates.partings(scribe)
            if not scribe.band.fortunes.dispersed:
                yield from _growth(scribe, won, before.fortunes.famed)
                yield from arming.learn_spells(scribe)
        yield from aftermath.spoils(scribes, report, result)
        for scribe in (each for each in scribes.values() if not each.band.fortunes.dispersed):
            for fault in new_faults(
                draft.base.get(scribe.subject.id, Warband).band, scribe.band, scribe.rules
            ):
                scribe.note(f"It is now outside a selection rule. {fault}")
        return next((scribe.subject.id for scribe in scribes.values()), "")

    def _record(self, draft: Draft, result: Result) -> Record:
        report = self.report
        noun = "conceded" if report.scenario.contest is Contest.HUNT else "scored"
        record = Record(
            seq=draft.next_seq(),
            day=draft.base.day,
            place=report.place,
            text=(
                f"{report.scenario.name}; victory points {noun}: "
                f"{' to '.join(map(str, result.totals))}."
            ),
            about=tuple(side.id for side in report.sides if side.id),
            sides=tuple(
                Side(side.name, (side.id,) * bool(side.id), won=n == result.winner)
                for n, side in enumerate(report.sides)
            ),
        )
        draft.add_record(record)
        return record


def _casualties(scribe: Scribe, side: Tally, contest: Contest) -> Procedure[None]:
    scribe.set(games=scribe.band.fortunes.games + 1, fixture=None)
    if summoned := [model.id for model in scribe.band.models if model.summoned]:
        scribe.band = scribe.band.without(*summoned)
        scribe.note("The summoned daemons fade.")
    when = ", as rolled in the ring" * (contest is Contest.CHALLENGE)
    for model in scribe.band.models:
        conduct = side.of(model.id)
        scribe.revise(model.id, rerolls=0)
        if side.routed and model.has(Tag.SPAWN) and not conduct.is_down:
            scribe.lose(model, f"{model.title} is left behind in the rout.")
        elif conduct.fled_the_ring:
            scribe.lose(model, f"{model.title} is executed for fleeing the ring.")
        elif (
            conduct.out
            and model.is_character
            and not (yield from _recovers(scribe, model.title + when))
        ):
            scribe.lose(model, f"{model.title} is dead.")
        elif conduct.mount_out and model.mount:
            yield from _mount_recovers(scribe, model, model.mount)


def _mount_recovers(scribe: Scribe, rider: Model, mount: Beast) -> Procedure[None]:
    if not (yield from _recovers(scribe, mount.name)):
        scribe.revise(
            rider.id, mount=None, advances=tuple(a for a in rider.advances if not a.mount)
        )
        scribe.note(f"{rider.title}'s {mount.name} is dead.")


def _recovers(scribe: Scribe, who: str) -> Procedure[bool]:
    die = yield from roll_dice(D6, f"Recovery for {who}: a 1 is death", "recovery", scribe.throws)
    if die > 1:
        scribe.note(f"Recovered: {who}.")
    return die > 1


def _prince_departs(scribe: Scribe) -> Procedure[None]:
    prince = scribe.band.champion
    if prince and prince.games_left is not None:
        scribe.put(evolve(prince, games_left=prince.games_left - 1))
        if prince.games_left == 1:
            scribe.lose(prince, f"{prince.title} leaves for the Realm of Chaos.")
            yield from fates.after_the_prince(scribe)


def _growth(scribe: Scribe, won: bool, famed: bool) -> Procedure[None]:
    scribe.go_on("Growth")
    count = _GROWTH_DICE * (2 if famed else 1)
    if not won:
        dice = parse_dice(f"{count}D6")
        faces = [(yield from roll_dice(dice, "Growth points", "growth", scribe.throws))]
    else:
        faces = sorted((yield from each_die(count, "Growth points", "growth", scribe.throws)))
        offers = [
            (n, f"Re-roll {', '.join(map(str, faces[:n]))}" if n else "Keep them")
            for n in range(count + 1)
        ]
        offers.insert(0, offers.pop(sum(face <= _POOR_DIE for face in faces)))
        prompt = f"A winner may re-roll any of {', '.join(map(str, faces))}"
        if again := (yield from choose(prompt, "growth-re-roll", offers)):
            dice = parse_dice(f"{again}D6")
            faces[:again] = [
                (yield from roll_dice(dice, "The re-rolled dice", "growth", scribe.throws))
            ]
    fortunes = scribe.band.fortunes
    scribe.set(bank=fortunes.bank + sum(faces), famed=fortunes.famed and not famed)
    scribe.note(f"{sum(faces)} points, making {fortunes.bank + sum(faces)} in the bank.")
