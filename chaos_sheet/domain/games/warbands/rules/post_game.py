"""The post-game sequence."""

from attrs import evolve, frozen

from chaos_sheet.domain.asking import choose, each_die
from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Side
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.warbands.band import Band, Warband, WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Beast
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.rules import advancement, aftermath, arming, fates
from chaos_sheet.domain.games.warbands.rules.scoring import Report, Result, Tally, judge
from chaos_sheet.domain.games.warbands.selection import new_faults
from chaos_sheet.domain.games.warbands.terms import Contest, Tag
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
        report = self.report
        result = result_of(draft.base, self.report)
        record = self._record(draft, result)
        writers = {
            n: WarbandWriter.of(draft, side.id) for n, side in enumerate(report.sides) if side.id
        }
        for n, writer in writers.items():
            before = writer.band
            side = report.sides[n]
            won = result.winner == n
            writer.cause = writer.begin(record.title, record.seq)
            lone_rout = side.routed and not all(each.routed for each in report.sides)
            how = "Won" if won else "Drawn" if result.winner is None and not lone_rout else "Lost"
            foes = ", ".join(each.name for each in report.sides if each is not side)
            writer.note(f"{record.text} Against {foes}. {how}{f' {result.why}' * won}.")
            yield from _casualties(writer, side, report.scenario.contest)
            aftermath.standard(writer, before, report, result, n)
            yield from _prince_departs(writer)
            yield from fates.succession(writer)
            for model in writer.band.characters:
                # A Prince has had all that the gods give.
                if model.games_left is None:
                    wounds = side.of(model.id).wounds_caused
                    yield from advancement.advance(writer, model.id, wounds, won)
            yield from fates.partings(writer)
            if not writer.band.fortunes.dispersed:
                yield from _growth(writer, won, before.fortunes.famed)
                yield from arming.learn_spells(writer)
        yield from aftermath.spoils(writers, report, result)
        for writer in (each for each in writers.values() if not each.band.fortunes.dispersed):
            for fault in new_faults(
                draft.base.get(writer.subject.id, Warband).band, writer.band, writer.rules
            ):
                writer.note(f"It is now outside a selection rule. {fault}")
        return next((writer.subject.id for writer in writers.values()), "")

    def _record(self, draft: Draft, result: Result) -> ChronicleEntry:
        report = self.report
        noun = "conceded" if report.scenario.contest is Contest.HUNT else "scored"
        record = ChronicleEntry(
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


def _casualties(writer: WarbandWriter, side: Tally, contest: Contest) -> Procedure[None]:
    writer.set(games=writer.band.fortunes.games + 1, fixture=None)
    if summoned := [model.id for model in writer.band.models if model.summoned]:
        writer.band = writer.band.without(*summoned)
        writer.note("The summoned daemons fade.")
    when = ", as rolled in the ring" * (contest is Contest.CHALLENGE)
    for model in writer.band.models:
        conduct = side.of(model.id)
        writer.revise(model.id, rerolls=0)
        if side.routed and model.has(Tag.SPAWN) and not conduct.is_down:
            writer.lose(model, f"{model.title} is left behind in the rout.")
        elif conduct.fled_the_ring:
            writer.lose(model, f"{model.title} is executed for fleeing the ring.")
        elif (
            conduct.out
            and model.is_character
            and not (yield from _recovers(writer, model.title + when))
        ):
            writer.lose(model, f"{model.title} is dead.")
        elif conduct.mount_out and model.mount:
            yield from _mount_recovers(writer, model, model.mount)


def _mount_recovers(writer: WarbandWriter, rider: Model, mount: Beast) -> Procedure[None]:
    if not (yield from _recovers(writer, mount.name)):
        writer.revise(
            rider.id, mount=None, advances=tuple(a for a in rider.advances if not a.mount)
        )
        writer.note(f"{rider.title}'s {mount.name} is dead.")


def _recovers(writer: WarbandWriter, who: str) -> Procedure[bool]:
    die = yield from roll_dice(D6, f"Recovery for {who}: a 1 is death", "recovery", writer.throws)
    if die > 1:
        writer.note(f"Recovered: {who}.")
    return die > 1


def _prince_departs(writer: WarbandWriter) -> Procedure[None]:
    prince = writer.band.champion
    if prince and prince.games_left is not None:
        writer.put(evolve(prince, games_left=prince.games_left - 1))
        if prince.games_left == 1:
            writer.lose(prince, f"{prince.title} leaves for the Realm of Chaos.")
            yield from fates.after_the_prince(writer)


def _growth(writer: WarbandWriter, won: bool, famed: bool) -> Procedure[None]:
    writer.go_on("Growth")
    count = _GROWTH_DICE * (2 if famed else 1)
    if not won:
        dice = parse_dice(f"{count}D6")
        faces = [(yield from roll_dice(dice, "Growth points", "growth", writer.throws))]
    else:
        faces = sorted((yield from each_die(count, "Growth points", "growth", writer.throws)))
        offers = [
            (n, f"Re-roll {', '.join(map(str, faces[:n]))}" if n else "Keep them")
            for n in range(count + 1)
        ]
        offers.insert(0, offers.pop(sum(face <= _POOR_DIE for face in faces)))
        prompt = f"A winner may re-roll any of {', '.join(map(str, faces))}"
        if again := (yield from choose(prompt, "growth-re-roll", offers)):
            dice = parse_dice(f"{again}D6")
            faces[:again] = [
                (yield from roll_dice(dice, "The re-rolled dice", "growth", writer.throws))
            ]
    fortunes = writer.band.fortunes
    writer.set(bank=fortunes.bank + sum(faces), famed=fortunes.famed and not famed)
    writer.note(f"{sum(faces)} points, making {fortunes.bank + sum(faces)} in the bank.")
