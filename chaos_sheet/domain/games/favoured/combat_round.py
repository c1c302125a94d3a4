"""One round of a challenge: fear, blows, stomps and the loser's Break test."""

from attrs import evolve

from chaos_sheet.domain.asking import each_die
from chaos_sheet.domain.games.favoured.duellists import Duellist, Trait
from chaos_sheet.domain.games.warbands.enums import Stat, Troop
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.domain.words import count
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.procedure import Procedure, roll_dice

HERO = 0
GUARDIAN = 1
_TWO_DICE = parse_dice("2D6")
_DOUBLE_ONE = 2


class CombatRound:
    """A round being fought. Its lists are indexed by `HERO` and `GUARDIAN`."""

    def __init__(self, hero: Duellist, guardian: Duellist) -> None:
        self.duellists = [hero, guardian]
        self.wounds_caused = [0, 0]
        self.fled: int | None = None
        self.sentences: list[str] = []

    def fight(self) -> Procedure[None]:
        for side in (HERO, GUARDIAN):
            yield from self._test_fear(side)
        speeds = [duellist.speed for duellist in self.duellists]
        order = (GUARDIAN, HERO) if speeds[GUARDIAN] > speeds[HERO] else (HERO, GUARDIAN)
        for side in order:
            if self.duellists[side].wounds_left or speeds[HERO] == speeds[GUARDIAN]:
                yield from self._strike(side)
        for side in order:
            if self._both_stand:
                yield from self._stomp(side)
        if self._both_stand and self.wounds_caused[HERO] != self.wounds_caused[GUARDIAN]:
            yield from self._settle()

    @property
    def _both_stand(self) -> bool:
        return all(duellist.wounds_left for duellist in self.duellists)

    def _test_fear(self, side: int) -> Procedure[None]:
        duellist = self.duellists[side]
        if duellist.fears(self.duellists[1 - side]):
            passed = yield from _test(duellist, "Fear", duellist.value(Stat.LD))
            if not passed:
                self.duellists[side] = evolve(duellist, is_afraid=True)
                self._say(f"{duellist.name} is afraid, and fights at WS 1.")

    def _strike(self, side: int) -> Procedure[None]:
        striker = self.duellists[side]
        foe = self.duellists[1 - side]
        attacks = yield from _attacks(striker)
        needed = striker.to_hit(foe)
        hits = yield from _successes(attacks, needed, f"{striker.name} hits", "hit")
        if striker.rerolls_misses(foe):
            words = f"{striker.name} re-rolls misses, and hits"
            hits += yield from _successes(attacks - hits, needed, words, "hit")
        if hits:
            result = yield from self._wound(side, hits)
            self._say(f"{striker.name} hits with {hits} of {attacks}: {result}.")
        else:
            self._say(f"{striker.name} misses.")

    def _stomp(self, side: int) -> Procedure[None]:
        striker = self.duellists[side]
        is_man_sized = self.duellists[1 - side].model.unit.troop is Troop.INFANTRY
        if striker.has(Trait.STOMP) and is_man_sized:
            result = yield from self._wound(side, 1)
            self._say(f"{striker.name} stomps: {result}.")

    def _wound(self, side: int, hits: int) -> Procedure[str]:
        """Rolls to wound and to save, takes off the wounds, and returns the result in words."""
        striker = self.duellists[side]
        foe = self.duellists[1 - side]
        words = f"{striker.name} wounds"
        wounds = yield from _successes(hits, striker.to_wound(foe), words, "wound")
        saved = yield from _successes(wounds, foe.to_save(striker), f"{foe.name} saves", "save")
        words = f"{foe.name} {'regenerates' if foe.has(Trait.REGENERATION) else 'is warded'}"
        saved += yield from _successes(wounds - saved, foe.ward, words, "ward")
        lost = min(wounds - saved, foe.wounds_left)
        self.wounds_caused[side] += lost
        self.duellists[1 - side] = evolve(foe, wounds_left=foe.wounds_left - lost)
        result = count(wounds, "wound") if wounds else "no wound"
        return f"{result}, {saved} saved" if saved else result

    def _settle(self) -> Procedure[None]:
        """Applies what winning and losing the round bring."""
        margin = self.wounds_caused[HERO] - self.wounds_caused[GUARDIAN]
        losing_side = GUARDIAN if margin > 0 else HERO
        loser = self.duellists[losing_side]
        winner = self.duellists[1 - losing_side]
        if winner.has(Trait.BLOODGREED) and not winner.is_frenzied:
            self.duellists[1 - losing_side] = evolve(winner, is_frenzied=True)
            self._say(f"{winner.name} is now frenzied.")
        if loser.is_frenzied:
            self.duellists[losing_side] = evolve(loser, is_frenzied=False)
            self._say(f"{loser.name} is frenzied no more.")
        holds = True
        if not loser.has(Trait.UNBREAKABLE):
            penalty = 0 if loser.has(Trait.STUBBORN) else abs(margin)
            holds = yield from _test(loser, "Break", loser.value(Stat.LD) - penalty)
        if not holds:
            self.fled = losing_side
        self._say(f"{loser.name} loses by {abs(margin)}, and {'holds' if holds else 'breaks'}.")

    def _say(self, sentence: str) -> None:
        self.sentences.append(capitalised(sentence))


def _attacks(striker: Duellist) -> Procedure[int]:
    rating = striker.model.rating(Stat.A)
    attacks = rating.value
    if rating.base and rating.base.pools:
        rolled = yield from roll_dice(rating.base, f"Attacks for {striker.name}", "attacks", [])
        attacks = max(0, rating.true - rating.base.high + rolled)
    return attacks + 1 if striker.is_frenzied else attacks


def _successes(dice: int, needed: int | None, words: str, purpose: str) -> Procedure[int]:
    """Rolls so many D6, if there is anything to roll for, and counts those that reach `needed`."""
    if not dice or needed is None:
        return 0
    faces = yield from each_die(dice, capitalised(f"{words} on {needed}+"), purpose, [])
    return sum(face >= needed for face in faces)


def _test(duellist: Duellist, kind: str, leadership: int) -> Procedure[bool]:
    needed = max(_DOUBLE_ONE, leadership)
    prompt = f"{kind} test for {duellist.name}: {needed} or less"
    total = yield from roll_dice(_TWO_DICE, prompt, kind.lower(), [])
    return total <= needed
