"""Losing the Champion's Standard, and winning it back."""

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.games.warbands.band import Band, LostStandard, WarbandWriter
from chaos_sheet.domain.games.warbands.enums import Rank, ScenarioKind, Tag
from chaos_sheet.domain.games.warbands.rules.fates import offers_of
from chaos_sheet.domain.games.warbands.rules.scoring import Report, Result, SideReport
from chaos_sheet.domain.phrases import in_sentence
from chaos_sheet.engine.procedure import Procedure


def lose(writer: WarbandWriter, before: Band, report: Report, side: int) -> None:
    """Takes the Standard from a band that has lost it.

    `before` is the band before its casualties, which may include the bearer.
    """
    if not (report.scenario.contest is ScenarioKind.STANDARD and report.sides[side].lost_standard):
        return
    bearer = next((model for model in before.models if model.has(Tag.STANDARD)), None)
    gifts = bearer.gifts if bearer else ()
    standard = next((gift for gift in gifts if Tag.STANDARD in gift.rule.tags), None)
    if bearer is None or standard is None:
        return
    foe = report.sides[1 - side]
    writer.set(lost_standard=LostStandard(foe.id, foe.name, bearer.id, standard))
    writer.note(f"Its Standard is lost to {in_sentence(foe.name)}.")
    if any(model.id == bearer.id for model in writer.band.models):
        writer.revise(bearer.id, gifts=tuple(gift for gift in gifts if gift != standard))


def regain(writer: WarbandWriter, report: Report, result: Result, side: int) -> Procedure[None]:
    """Gives back a Standard that was won at its captor's monolith.

    It goes to its old bearer, or else to an Aspiring Champion, or else to the Champion.
    """
    band = writer.band
    lost = band.fortunes.lost_standard
    won_as_attacker = (
        report.scenario.contest is ScenarioKind.MONOLITH and side == result.winner == 0
    )
    if not (lost and won_as_attacker and _is_captor(report.sides[1], lost)):
        return
    writer.go_on("The Standard")
    writer.set(lost_standard=None)
    able = [model for model in band.characters if not model.forsaken]
    old_bearer = [model for model in able if model.id == lost.bearer]
    aspirants = [model for model in able if model.rank is Rank.ASPIRANT]
    candidates = old_bearer or aspirants or able
    if not candidates:
        writer.note("It is won back, for the next Aspiring Champion to take as his gift.")
        return
    bearer = yield from choose("Who carries the Standard now?", "bearer", offers_of(candidates))
    writer.revise(bearer.id, gifts=(*bearer.gifts, lost.gift))
    writer.note(f"It is won back, and {bearer.title} carries it.")


def _is_captor(foe: SideReport, lost: LostStandard) -> bool:
    """Returns whether the foe holds the Standard. One outside the campaign is matched by name."""
    if foe.id and lost.captor:
        return foe.id == lost.captor
    return foe.name.casefold() == lost.captors_name.casefold()
