"""The chronicle's account of a warband: what came of its steps, with the dice folded away."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from chaos_sheet.domain.games.crusade.band import Band, Price, total
from chaos_sheet.domain.games.crusade.ledger import Crusade, CrusadeStep
from chaos_sheet.domain.games.crusade.results import GameRecord, Result
from chaos_sheet.domain.history.sentences import Sentence
from chaos_sheet.domain.history.snapshot_sentences import deeds_in_words
from chaos_sheet.domain.history.snapshots import SnapshotHistory, SnapshotStep
from chaos_sheet.domain.phrases import in_sentence, listed, number_word
from chaos_sheet.domain.words import times

_VERBS = {Result.WON: "won", Result.LOST: "lost", Result.DRAWN: "drew", None: "finished"}


class CrusadeHistory(SnapshotHistory):
    """The history of a warband. The chronicle has a sentence for each run of like steps."""

    def run_key(self, step: SnapshotStep) -> str:
        return step.occasion

    def summary(self, crusade: Crusade, first_seq: int, last_seq: int) -> Sentence | None:
        earlier = tuple(step for step in crusade.steps if step.seq < first_seq)
        told = [step for step in crusade.steps if first_seq <= step.seq <= last_seq]
        before = evolve(crusade, steps=earlier, tracked=None).band
        after = evolve(crusade, steps=(*earlier, *told), tracked=None).band
        has_new_power = _power_id(before) != _power_id(after)
        if not earlier:
            deeds = [_founding(after)]
        elif has_new_power:
            deeds = [_alignment(before, after)]
        else:
            deeds = [
                *_games(before, after, told),
                *_summonings(before, after),
                *_ambushes(before, after),
                *_purchases(before, after),
                *_income(told),
            ]
        if not deeds:
            return None
        text = f"{crusade.name} {deeds_in_words(deeds)}."
        return Sentence(text, first_seq, (crusade.id,), notable=has_new_power)


def _power_id(band: Band) -> str | None:
    power = band.standing.power
    return power.id if power else None


def _founding(band: Band) -> str:
    if not band.models:
        return "was founded"
    return f"was founded, {number_word(len(band.models))} strong"


def _alignment(before: Band, after: Band) -> str:
    old_power = before.standing.power
    new_power = after.standing.power
    if new_power is None:
        return "gave up its allegiance"
    if old_power:
        return f"betrayed {old_power.name} for {new_power.name}"
    return f"aligned with {new_power.name}"


def _games(before: Band, after: Band, steps: Sequence[CrusadeStep]) -> Iterator[str]:
    game = f"game {after.standing.games}"
    is_new_game = after.standing.games > before.standing.games
    if after.fight and is_new_game:
        yield f"began {game}{_against(after.fight.opponent)}"
    elif not after.fight and (before.fight or is_new_game):
        record = steps[-1].record or GameRecord()
        yield f"{_VERBS[record.result]} {game}{_against(record.opponent)}"
    if after.standing.renegades and not before.standing.renegades:
        yield "survived a Renegades scenario"


def _against(opponent: str) -> str:
    return f" against {in_sentence(opponent)}" if opponent else ""


def _summonings(before: Band, after: Band) -> Iterator[str]:
    if before.fight and after.fight:
        arrivals = after.fight.daemons[len(before.fight.daemons) :]
        if arrivals:
            yield f"summoned {_counted(f'the {arrival.daemon.name}' for arrival in arrivals)}"


def _ambushes(before: Band, after: Band) -> Iterator[str]:
    beaten = [lore for lore in after.lore if lore.points > before.points_on(lore.daemon)]
    known_ids = {daemon.id for daemon in before.known}
    learned = [lore for lore in beaten if lore.is_known and lore.daemon.id not in known_ids]
    if others := [f"the {lore.daemon.name}" for lore in beaten if lore not in learned]:
        yield f"beat off an ambush by {listed(others)}"
    if learned:
        yield f"learned to summon {listed([f'the {lore.daemon.name}' for lore in learned])}"


def _purchases(before: Band, after: Band) -> Iterator[str]:
    old_ids = {purchase.id for purchase in before.purchases}
    kept_ids = {purchase.id for purchase in after.purchases}
    bought = [purchase for purchase in after.purchases if purchase.id not in old_ids]
    if dismissed := [model.title for model in before.models if model.id not in kept_ids]:
        yield f"dismissed {_counted(dismissed)}"
    if recruits := [purchase.title for purchase in bought if purchase.is_model]:
        yield f"recruited {_counted(recruits)}"
    if kit := [purchase.label for purchase in bought if not purchase.is_model]:
        yield f"bought {_counted(kit)}"


def _income(steps: Sequence[CrusadeStep]) -> Iterator[str]:
    """Yields what was earned, awarded or fined. Payments for purchases and refunds are left out."""
    other_steps = [step for step in steps if not (step.purchases or step.gone)]
    amount = total(line.amount for step in other_steps for line in step.ledger)
    gain = Price(max(0, amount.favor), max(0, amount.tribute))
    loss = gain - amount
    if gain != Price():
        yield f"gained {gain}"
    if loss != Price():
        yield f"forfeited {loss}"


def _counted(names: Iterable[str]) -> str:
    return listed([times(name, number) for name, number in Counter(names).items()])
