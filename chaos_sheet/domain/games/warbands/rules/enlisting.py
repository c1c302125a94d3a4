"""Putting a chosen roster into the campaign."""

from collections.abc import Iterator
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.warbands import hiring, rolling
from chaos_sheet.domain.games.warbands.band import Warband, WarbandWriter
from chaos_sheet.domain.games.warbands.house_rules import house_rules
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.rules import arming
from chaos_sheet.domain.games.warbands.selection import broken_rules
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.words import tally
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Seed
from chaos_sheet.engine.tables import RuleError


@frozen
class Enlist:
    """Without an id, it makes a new warband."""

    roster: RosterDraft
    name: str = ""
    id: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        roster = self.roster
        library = draft.library
        if roster.is_overspent:
            raise RuleError(broken_rules(roster)[0])
        random = Random((yield from ask(Seed("Names"))))
        if self.id:
            writer = WarbandWriter.of(draft, self.id)
            writer.subject = evolve(writer.subject, name=self.name or writer.subject.name)
        else:
            name = self.name or rolling.band_name(library, roster.band.fortunes.book, random)
            id = subject_id(name, draft.base.sequence + 1)
            writer = WarbandWriter(draft, Warband(id=id, name=name, seed=random.getrandbits(32)))
        refounded = self.id and roster.occasion is RosterOccasion.FOUNDING
        writer.begin("Founded afresh" if refounded else roster.occasion.value)
        writer.band = roster.settled
        if roster.band.champion:
            writer.set(dispersed=False)
        for model in (each for each in writer.band.characters if not each.name):
            writer.revise(model.id, name=rolling.character_name(library, writer.band, random))
        for line in _told(evolve(roster, band=writer.band)):
            writer.note(line)
        for rule in broken_rules(roster):
            writer.note_fault(rule)
        yield from arming.learn_spells(writer)
        return writer.subject.id


@frozen
class RollWarband:
    book: str = ""
    """Either of the two starting books, if empty."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        random = Random((yield from ask(Seed("The roster"))))
        book = self.book or random.choice(hiring.CHAOS_BOOKS[:2])
        roster = rolling.roll_warband(draft.library, house_rules(draft.base), book, random)
        return (yield from Enlist(roster)(draft))


def _told(roster: RosterDraft) -> Iterator[str]:
    now = {model.id for model in roster.band.models}
    if joined := tally(model.title for model in roster.recruits):
        yield f"{joined}." + f" {roster.cost} points." * (roster.budget is not None)
    if left := tally(model.title for model in roster.before.models if model.id not in now):
        yield f"Dismissed: {left}."
    for model in roster.band.models:
        if (was := roster.earlier(model)) and was != model:
            news = [f"now {model.rank.label}"] * (model.rank is not was.rank)
            news += [f"marked by {model.mark.name}"] if model.mark and not was.mark else []
            yield f"{model.title}: {', '.join(news) or 'changed'}."
