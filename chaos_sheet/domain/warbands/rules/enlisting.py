"""Putting a chosen roster into the campaign."""

from collections.abc import Iterator
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.warbands import hiring, rolling
from chaos_sheet.domain.warbands.band import Scribe, Warband
from chaos_sheet.domain.warbands.house_rules import house_rules
from chaos_sheet.domain.warbands.muster import Muster, Occasion
from chaos_sheet.domain.warbands.rules import arming
from chaos_sheet.domain.warbands.selection import broken_rules
from chaos_sheet.domain.words import tally
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Seed
from chaos_sheet.engine.tables import RuleError


@frozen
class Enlist:
    """Without an id, it makes a new warband."""

    muster: Muster
    name: str = ""
    id: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        muster, library = self.muster, draft.library
        if muster.is_overspent:
            raise RuleError(broken_rules(muster)[0])
        random = Random((yield from ask(Seed("Names"))))
        if self.id:
            scribe = Scribe.of(draft, self.id)
            scribe.subject = evolve(scribe.subject, name=self.name or scribe.subject.name)
        else:
            name = self.name or rolling.band_name(library, muster.band.fortunes.book, random)
            id = subject_id(name, draft.base.sequence + 1)
            scribe = Scribe(draft, Warband(id=id, name=name, seed=random.getrandbits(32)))
        refounded = self.id and muster.occasion is Occasion.FOUNDING
        scribe.begin("Founded afresh" if refounded else muster.occasion.value)
        scribe.band = muster.settled
        if muster.band.champion:
            scribe.set(dispersed=False)
        for model in (each for each in scribe.band.characters if not each.name):
            scribe.revise(model.id, name=rolling.character_name(library, scribe.band, random))
        for line in _told(evolve(muster, band=scribe.band)):
            scribe.note(line)
        for rule in broken_rules(muster):
            scribe.note_fault(rule)
        yield from arming.learn_spells(scribe)
        return scribe.subject.id


@frozen
class RollWarband:
    book: str = ""
    """Either of the two starting books, if empty."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        random = Random((yield from ask(Seed("The roster"))))
        book = self.book or random.choice(hiring.CHAOS_BOOKS[:2])
        muster = rolling.roll_warband(draft.library, house_rules(draft.base), book, random)
        return (yield from Enlist(muster)(draft))


def _told(muster: Muster) -> Iterator[str]:
    now = {model.id for model in muster.band.models}
    if joined := tally(model.title for model in muster.recruits):
        yield f"{joined}." + f" {muster.cost} points." * (muster.budget is not None)
    if left := tally(model.title for model in muster.before.models if model.id not in now):
        yield f"Dismissed: {left}."
    for model in muster.band.models:
        if (was := muster.earlier(model)) and was != model:
            news = [f"now {model.rank.label}"] * (model.rank is not was.rank)
            news += [f"marked by {model.mark.name}"] if model.mark and not was.mark else []
            yield f"{model.title}: {', '.join(news) or 'changed'}."
