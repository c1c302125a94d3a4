"""Aligning with a power, and betraying it."""

from collections.abc import Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.asking import choose_some
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade import market, terms
from chaos_sheet.domain.games.crusade.band import Band, Price, Purchase
from chaos_sheet.domain.games.crusade.entries import Power, Ware
from chaos_sheet.domain.games.crusade.ledger import CrusadeWriter
from chaos_sheet.domain.games.crusade.limits import broken_rules
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure


def marks_of(library: Library, band: Band, power: Power) -> list[Purchase]:
    """Those not yet held, with the power's own first."""
    held = {mark.ware.ref for mark in band.marks}
    offers = (o for o in market.offers(library, band, terms.MARKS, None) if o.ware.ref not in held)
    return sorted(
        (o for o in offers if o.ware.god in (None, power.id)), key=lambda o: not o.ware.god
    )


def against_aligning(band: Band, power: Power) -> Iterator[str]:
    """For a warband that is aligned already, against the betrayal."""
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
    id: str
    power: Power
    mark: Ware

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        books = CrusadeWriter.opening(draft, self.id, f"Aligned with {self.power.name}")
        offers = marks_of(books.library, books.band, self.power)
        _swear(books, self.power)
        mark = next(offer for offer in offers if offer.ware.ref == self.mark.ref)
        # It is the price of aligning, so it counts as used and is never refunded.
        books.buy(evolve(mark, game=books.band.standing.games - 1))
        books.gained.append(self.mark)
        books.note(f"The mark cost {mark.paid}.")
        return self.id


@frozen
class Betray:
    id: str
    power: Power

    def __call__(self, draft: Draft) -> Procedure[str]:
        books = CrusadeWriter.opening(draft, self.id, f"Turned to {self.power.name}")
        library = books.library
        band = books.band
        old = [mark for mark in band.marks if mark.ware.god not in (None, self.power.id)]
        offers = [(o.ware, o.label, o.ware.text) for o in marks_of(library, band, self.power)]
        prompt = f"Which marks take the place of {', '.join(mark.label for mark in old)}?"
        new = yield from choose_some(prompt, "marks", offers, len(old))
        _swear(books, self.power)
        for mark, ware in zip(old, new, strict=False):
            books.band = books.band.with_purchase(evolve(mark, ware=ware))
            books.enter(f"{mark.label} exchanged for {ware.name}", Price())
            books.gained.append(ware)
            books.note(f"{ware.name} replaces {mark.label}.")
        for mark in old[len(new) :]:
            books.band = books.band.without(mark)
            books.enter(f"{mark.label}, with no mark to take its place", mark.paid)
            books.note(f"No mark is left to replace {mark.label}, so its {mark.paid} comes back.")
        faults = broken_rules(library, band)
        for fault in broken_rules(library, books.band):
            if fault not in faults:
                books.note(fault)
        return self.id


def _swear(books: CrusadeWriter, power: Power) -> None:
    for fault in against_aligning(books.band, power):
        books.note_fault(fault)
    books.set(power=power, forsaken=False)
    if books.band.fight:
        books.track(sacrifice=True)
        books.note("Sacrifice: hits on other warbands earn double pips until this game ends.")
