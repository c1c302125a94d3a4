"""The post-game sequence."""

from attrs import evolve, frozen

from chaos_sheet.domain.asking import choose, each_die
from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Side
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.warbands.band import Band, GameRecord, Warband, WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Beast
from chaos_sheet.domain.games.warbands.enums import ScenarioKind, Tag, Verdict
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.rules import advancement, aftermath, arming, fates, standard
from chaos_sheet.domain.games.warbands.rules.scoring import Report, Result, SideReport, judge
from chaos_sheet.domain.games.warbands.selection import new_faults
from chaos_sheet.domain.phrases import capitalised, in_sentence, listed
from chaos_sheet.engine.dice import D6, parse_dice
from chaos_sheet.engine.procedure import Procedure, roll_dice

_GROWTH_DICE = 3
_POOR_DIE = 3


def result_of(campaign: Campaign, report: Report) -> Result:
    """Returns the victory points and the winner of the reported game."""
    bands = [campaign.get(side.id, Warband).band if side.id else Band() for side in report.sides]
    return judge(report, bands)


PRINCE_LEAVES = "leaves for the Realm of Chaos."
"""The end of the note by which the chronicle tells his going from his death."""


@frozen
class PostGame:
    """A command that records a game, and takes each warband through the post-game sequence."""

    report: Report

    def __call__(self, draft: Draft) -> Procedure[str]:
        report = self.report
        result = result_of(draft.base, report)
        record = self._record(draft, result)
        writers = {
            index: WarbandWriter.of(draft, side.id)
            for index, side in enumerate(report.sides)
            if side.id
        }
        for index, writer in writers.items():
            yield from self._resolve_side(writer, index, result, record)
        yield from aftermath.spoils(writers, report, result)
        for writer in writers.values():
            if writer.band.fortunes.dispersed:
                continue
            before = draft.base.get(writer.subject.id, Warband).band
            for fault in new_faults(before, writer.band, writer.rules):
                writer.note(f"It is now outside a selection rule. {fault}")
        return next((writer.subject.id for writer in writers.values()), "")

    def _resolve_side(
        self, writer: WarbandWriter, index: int, result: Result, record: ChronicleEntry
    ) -> Procedure[None]:
        """Takes one warband through recovery, succession, rewards and growth."""
        report = self.report
        before = writer.band
        side = report.sides[index].with_bearer_down(before)
        won = result.winner == index
        writer.cause = writer.begin(record.title, record.seq)
        self._note_result(writer, index, result)
        yield from _casualties(writer, side, report.scenario.contest)
        standard.lose(writer, before, report, index)
        yield from _prince_departs(writer)
        yield from fates.succession(writer)
        yield from standard.regain(writer, report, result, index)
        for model in writer.band.characters:
            # A Daemon Prince rolls for no more rewards.
            if model.games_left is None:
                wounds = side.of(model.id).wounds_caused
                yield from advancement.advance(writer, model.id, wounds, won)
        if writer.band.fortunes.dispersed:
            return
        parted = yield from fates.partings(writer)
        for band_writer in (writer, *parted):
            yield from _growth(band_writer, won, before.fortunes.famed, has_split=bool(parted))
            yield from arming.learn_spells(band_writer)

    def _note_result(self, writer: WarbandWriter, index: int, result: Result) -> None:
        """Records how the game went for one side, as the first note of its step."""
        report = self.report
        side = report.sides[index]
        is_hunt = report.scenario.contest is ScenarioKind.HUNT
        foes = [other.name for other in report.sides if other is not side]
        game = GameRecord(
            scenario=report.scenario.name,
            foes=capitalised(listed([in_sentence(foe) for foe in foes])),
            verdict=self._verdict(index, result),
            points=result.totals_for(index),
            conceded=is_hunt,
        )
        writer.game = game
        outcome = f"Won {result.why}" if game.verdict is Verdict.WON else game.verdict.title()
        writer.note(f"{game.scenario}, against {in_sentence(game.foes)}. {outcome}: {game.score}.")
        if is_hunt and side.monster:
            deed = "It slew" if side.slew_monster and not side.routed else "It failed to slay"
            writer.note(f"{deed} the {side.monster}.")

    def _verdict(self, index: int, result: Result) -> Verdict:
        if result.winner == index:
            return Verdict.WON
        sides = self.report.sides
        routed_while_others_stood = sides[index].routed and not all(side.routed for side in sides)
        if result.winner is None and not routed_while_others_stood:
            return Verdict.DRAWN
        return Verdict.LOST

    def _record(self, draft: Draft, result: Result) -> ChronicleEntry:
        """Adds the game to the chronicle, and returns its entry."""
        report = self.report
        verb = "conceded" if report.scenario.contest is ScenarioKind.HUNT else "scored"
        score = " to ".join(map(str, result.totals_for(result.winner or 0)))
        text = f"The scenario was {report.scenario.name}, and the points {verb} were {score}."
        sides = []
        for index, side in enumerate(report.sides):
            ids = (side.id,) if side.id else ()
            sides.append(Side(side.name, ids, won=index == result.winner))
        record = ChronicleEntry(
            seq=draft.next_seq(),
            day=draft.base.day,
            place=report.place,
            text=text,
            about=tuple(side.id for side in report.sides if side.id),
            sides=tuple(sides),
        )
        draft.add_record(record)
        return record


def _casualties(writer: WarbandWriter, side: SideReport, contest: ScenarioKind) -> Procedure[None]:
    """Counts the game, rolls for recovery, and removes the models that are lost."""
    writer.set(games=writer.band.fortunes.games + 1, fixture=None)
    if summoned := [model.id for model in writer.band.models if model.summoned]:
        writer.band = writer.band.without(*summoned)
        writer.note("The summoned daemons fade.")
    when = ", as rolled in the ring" if contest is ScenarioKind.CHALLENGE else ""
    for model in writer.band.models:
        conduct = side.of(model.id)
        writer.ask_about(model.id)
        writer.revise(model.id, rerolls=0, next_spells=())
        if side.routed and model.has(Tag.SPAWN) and not conduct.is_down:
            writer.lose(model, f"{model.title} is left behind in the rout.")
            continue
        if conduct.fled_the_ring:
            writer.lose(model, f"{model.title} is executed for fleeing the ring.")
            continue
        if conduct.out and model.is_character:
            recovered = yield from _recovers(writer, model.title, when)
            if not recovered:
                writer.lose(model, f"{model.title} is dead.")
                continue
        if conduct.mount_out and model.mount:
            yield from _mount_recovers(writer, model, model.mount)


def _mount_recovers(writer: WarbandWriter, rider: Model, mount: Beast) -> Procedure[None]:
    recovered = yield from _recovers(writer, f"{rider.title}'s {mount.name}")
    if not recovered:
        own_advances = tuple(advance for advance in rider.advances if not advance.mount)
        writer.revise(rider.id, mount=None, advances=own_advances)
        writer.note(f"{rider.title}'s {mount.name} is dead.")


def _recovers(writer: WarbandWriter, who: str, when: str = "") -> Procedure[bool]:
    die = yield from writer.roll(D6, f"Recovery for {who}{when}: a 1 is death", "recovery")
    if die > 1:
        writer.note(f"{who} recovers.")
    return die > 1


def _prince_departs(writer: WarbandWriter) -> Procedure[None]:
    """Counts down a Daemon Prince's stay, and removes him if this was his last game."""
    prince = writer.band.champion
    if prince and prince.games_left is not None:
        writer.put(evolve(prince, games_left=prince.games_left - 1))
        if prince.games_left == 1:
            writer.lose(prince, f"{prince.title} {PRINCE_LEAVES}")
            yield from fates.after_the_prince(writer)


def _growth(writer: WarbandWriter, won: bool, famed: bool, has_split: bool) -> Procedure[None]:
    """Rolls growth points and banks them. `famed` is as it was before the game."""
    writer.go_on("Growth")
    count = 2 * _GROWTH_DICE if famed else _GROWTH_DICE
    if won:
        points = yield from _winners_growth(writer, count)
    else:
        dice = parse_dice(f"{count}D6")
        points = yield from writer.roll(dice, _growth_prompt(writer), "growth")
    bank = writer.band.fortunes.bank + points
    # Fame doubles only one growth: that of the first game after the split.
    writer.set(bank=bank, famed=has_split)
    writer.note(f"{points} points, making {bank} in the bank.")


def _growth_prompt(writer: WarbandWriter) -> str:
    return f"Growth points for {in_sentence(writer.subject.name)}"


def _winners_growth(writer: WarbandWriter, count: int) -> Procedure[int]:
    """Returns the total of `count` dice, of which the winner may re-roll the lowest."""
    faces = yield from each_die(count, _growth_prompt(writer), "growth", writer.throws)
    faces = sorted(faces)
    offers = [(0, "Keep them")]
    for reroll_count in range(1, count + 1):
        lowest = ", ".join(map(str, faces[:reroll_count]))
        offers.append((reroll_count, f"Re-roll {lowest}"))
    # The default, which goes first, is to re-roll all the poor dice.
    poor_count = sum(face <= _POOR_DIE for face in faces)
    offers.insert(0, offers.pop(poor_count))
    prompt = f"A winner may re-roll any of {', '.join(map(str, faces))}"
    reroll_count = yield from choose(prompt, "growth-re-roll", offers)
    total = sum(faces[reroll_count:])
    if reroll_count:
        dice = parse_dice(f"{reroll_count}D6")
        total += yield from roll_dice(dice, "The re-rolled dice", "growth", writer.throws)
    return total
