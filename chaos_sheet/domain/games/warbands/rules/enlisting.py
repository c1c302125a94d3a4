"""Commands that put a chosen or rolled roster into the campaign."""

from collections.abc import Iterator
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.warbands import rolling, table_ids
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

FOUNDED_AFRESH = "Founded afresh"


@frozen
class Enlist:
    """A command that applies a roster to the warband `id`, or founds one if `id` is empty.

    Overspending raises RuleError. Any other broken rule is only noted in the history.
    """

    roster: RosterDraft
    name: str = ""
    id: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        roster = self.roster
        library = draft.library
        if roster.is_overspent:
            raise RuleError(broken_rules(roster)[0])
        seed = yield from ask(Seed("Names"))
        random = Random(seed)
        if self.id:
            writer = WarbandWriter.of(draft, self.id)
            writer.subject = evolve(writer.subject, name=self.name or writer.subject.name)
        else:
            name = self.name or rolling.band_name(library, roster.band.fortunes.book, random)
            id = subject_id(name, draft.base.sequence + 1)
            writer = WarbandWriter(draft, Warband(id=id, name=name, seed=random.getrandbits(32)))
        refounded = self.id and roster.occasion is RosterOccasion.FOUNDING
        writer.begin(FOUNDED_AFRESH if refounded else roster.occasion.value)
        writer.band = roster.settled
        writer.lowers_value = roster.occasion in (RosterOccasion.FOUNDING, RosterOccasion.BY_HAND)
        if roster.band.champion:
            writer.set(dispersed=False)
        for model in writer.band.characters:
            if not model.name:
                writer.revise(model.id, name=rolling.character_name(library, writer.band, random))
        for line in _change_notes(evolve(roster, band=writer.band)):
            writer.note(line)
        for rule in broken_rules(roster):
            writer.note_fault(rule)
        yield from arming.learn_spells(writer)
        return writer.subject.id


@frozen
class RollWarband:
    """A command that founds a random, legal warband."""

    book: str = ""
    """The id of its army book. If empty, Warriors or Beasts is picked at random."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        seed = yield from ask(Seed("The roster"))
        random = Random(seed)
        book = self.book or random.choice((table_ids.WARRIORS, table_ids.BEASTS))
        roster = rolling.roll_warband(draft.library, house_rules(draft.base), book, random)
        return (yield from Enlist(roster)(draft))


def _change_notes(roster: RosterDraft) -> Iterator[str]:
    """Yields notes for the history on who joined, who left and who changed."""
    if joined := tally(model.title for model in roster.recruits):
        if roster.budget is None:
            yield f"{joined}."
        else:
            yield f"{joined}. {roster.cost} points."
    current_ids = {model.id for model in roster.band.models}
    dismissed = tally(model.title for model in roster.before.models if model.id not in current_ids)
    if dismissed:
        yield f"Dismissed: {dismissed}."
    for model in roster.band.models:
        earlier = roster.earlier(model)
        if earlier is None or earlier == model:
            continue
        changes = []
        if model.rank is not earlier.rank:
            changes.append(f"now {model.rank.label}")
        if model.mark and not earlier.mark:
            changes.append(f"marked by {model.mark.name}")
        yield f"{model.title}: {', '.join(changes) or 'changed'}."
