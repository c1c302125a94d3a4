"""The chronicle's account of a hero: a sentence for each turn, with its rounds folded away."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from chaos_sheet.domain.games.citadel.visit import Adventure, Phase, Visit
from chaos_sheet.domain.history.sentences import Sentence
from chaos_sheet.domain.history.snapshot_sentences import deeds_in_words
from chaos_sheet.domain.history.snapshots import SnapshotHistory, SnapshotStep
from chaos_sheet.domain.phrases import in_sentence, listed
from chaos_sheet.domain.words import times


class CitadelHistory(SnapshotHistory):
    """The history of a hero, which the chronicle sums up turn by turn."""

    def run_key(self, step: SnapshotStep) -> int:
        """Returns the `seq` of the step that began the turn."""
        return step.cause or step.seq

    def summary(self, adventure: Adventure, first_seq: int, last_seq: int) -> Sentence | None:
        earlier = [step.visit for step in adventure.steps if step.visit and step.seq < first_seq]
        told = [
            step.visit
            for step in adventure.steps
            if step.visit and first_seq <= step.seq <= last_seq
        ]
        if not told:
            return None
        visits = [*earlier[-1:], *told]
        before = visits[0]
        after = visits[-1]
        has_arrived = not earlier or (before.phase is Phase.AWAY and told[0].phase is Phase.READY)
        has_fallen = after.phase is Phase.FALLEN and not (earlier and before.phase is Phase.FALLEN)
        deeds = list(_deeds(visits))
        if has_arrived:
            deeds.insert(0, f"came to {in_sentence(after.location.name)}")
        if not deeds:
            return None
        opening = adventure.name if has_arrived else f"In turn {after.turn}, {adventure.name}"
        text = f"{opening} {deeds_in_words(deeds)}."
        return Sentence(text, first_seq, (adventure.id,), notable=has_fallen)


def _deeds(visits: Sequence[Visit]) -> Iterator[str]:
    """Yields a phrase for each thing that the hero did, from the states that he passed through."""
    for before, after in pairwise(visits):
        if after.turn > before.turn and after.encounter and not after.bout:
            yield f"came upon {in_sentence(after.encounter.name)}"
        if before.bout and after.slain > before.slain:
            yield f"slew the {before.bout.monster.name}"
    first = visits[0]
    last = visits[-1]
    if last.bout and not first.bout:
        yield f"faced the {last.bout.monster.name}"
    if gains := _holdings(last) - _holdings(first):
        yield f"gained {listed([times(name, number) for name, number in gains.items()])}"
    for before, after in pairwise(visits):
        if after.phase is Phase.FALLEN and before.phase is not Phase.FALLEN:
            yield f"fell to the {before.bout.monster.name}" if before.bout else "fell"
        elif after.phase is Phase.AWAY and before.phase is not Phase.AWAY:
            is_by_choice = before.turn == after.turn and before.done == after.done
            verb = "left for" if is_by_choice else "was cast out to"
            yield f"{verb} {in_sentence(after.location.outside)}"


def _holdings(visit: Visit) -> Counter[str]:
    return Counter(holding.name for holding in (*visit.hero.items, *visit.hero.spells))
