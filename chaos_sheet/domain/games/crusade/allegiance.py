"""The commands for aligning with a power and for betraying it."""

from collections.abc import Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.asking import choose_some
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade import market, table_ids
from chaos_sheet.domain.games.crusade.band import Band, Price, Purchase
from chaos_sheet.domain.games.crusade.entries import Power, Ware
from chaos_sheet.domain.games.crusade.ledger import CrusadeWriter
from chaos_sheet.domain.games.crusade.limits import broken_rules
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure


def marks_of(library: Library, band: Band, power: Power) -> list[Purchase]:
    """Returns offers of the marks that a power allows and the band lacks, the power's own first."""
    held_refs = {mark.ware.ref for mark in band.marks}
    offers = [
        offer
        for offer in market.offers(library, band, table_ids.MARKS, None)
        if offer.ware.ref not in held_refs and offer.ware.god in (None, power.id)
    ]
    return sorted(offers, key=lambda offer: not offer.ware.god)


def why_not_align(band: Band, power: Power) -> Iterator[str]:
    """Yields the rules broken by aligning with a power or, if already aligned, by turning to it."""
    standing = band.standing
    if standing.power is not None:
        if power.id not in standing.represented:
            yield f"{power.name} has not yet had a cult in a Rise of Cult game."
    else:
        if not standing.cult:
            yield "Rise of Cult scenarios have not begun."
        if power.id not in standing.named:
            yield f"No completed scenario has named {power.name}."
    lost = len(band.fallen)
    models = len(band.models)
    if 2 * lost <= models and not standing.forsaken:
        yield f"More than half must have fallen in this game; {lost} of {models} have."


@frozen
class Align:
    """A command that aligns a warband with a power and buys its first mark."""

    id: str
    power: Power
    mark: Ware

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = CrusadeWriter.opening(draft, self.id, f"Aligned with {self.power.name}")
        offers = marks_of(writer.library, writer.band, self.power)
        _set_power(writer, self.power)
        mark = next(offer for offer in offers if offer.ware.ref == self.mark.ref)
        # It is the price of aligning, so it counts as used and is never refunded.
        writer.buy(evolve(mark, game=writer.band.standing.games - 1))
        writer.gained.append(self.mark)
        writer.note(f"The mark cost {mark.paid}.")
        return self.id


@frozen
class Betray:
    """A command that turns a warband to another power and exchanges the old power's marks."""

    id: str
    power: Power

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CrusadeWriter.opening(draft, self.id, f"Turned to {self.power.name}")
        library = writer.library
        band = writer.band
        old_marks = [mark for mark in band.marks if mark.ware.god not in (None, self.power.id)]
        offers = [
            (offer.ware, offer.label, offer.ware.text)
            for offer in marks_of(library, band, self.power)
        ]
        old_labels = ", ".join(mark.label for mark in old_marks)
        prompt = f"Which marks take the place of {old_labels}?"
        new_marks = yield from choose_some(prompt, "marks", offers, len(old_marks))
        _set_power(writer, self.power)
        for mark, ware in zip(old_marks, new_marks, strict=False):
            writer.band = writer.band.with_purchase(evolve(mark, ware=ware))
            writer.add_ledger_line(f"{mark.label} exchanged for {ware.name}", Price())
            writer.gained.append(ware)
            writer.note(f"{ware.name} replaces {mark.label}.")
        for mark in old_marks[len(new_marks) :]:
            writer.band = writer.band.without(mark)
            writer.add_ledger_line(f"{mark.label}, with no mark to take its place", mark.paid)
            writer.note(f"No mark is left to replace {mark.label}, so its {mark.paid} comes back.")
        old_faults = broken_rules(library, band)
        for fault in broken_rules(library, writer.band):
            if fault not in old_faults:
                writer.note(fault)
        return self.id


def _set_power(writer: CrusadeWriter, power: Power) -> None:
    """Makes a power the warband's own, and notes any rules that this breaks."""
    for fault in why_not_align(writer.band, power):
        writer.note_fault(fault)
    writer.update_standing(power=power, forsaken=False)
    if writer.band.fight:
        writer.update_fight(sacrifice=True)
        writer.note("Sacrifice: hits on other warbands earn double pips until this game ends.")
