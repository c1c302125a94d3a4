"""The rules for hits and conditions, applied to a warband's game under way."""

from typing import Any

from attrs import evolve

from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.band import Band, Fight, ModelStatus
from chaos_sheet.domain.games.crusade.combatants import Combatant, combatants
from chaos_sheet.domain.games.crusade.conditions import Condition, Status
from chaos_sheet.domain.games.crusade.enums import Tag
from chaos_sheet.engine.tables import RuleError


def why_not_mark(combatant: Combatant, condition: Condition) -> str:
    """Returns why a model or a daemon cannot be given a condition, or "" if it can."""
    if combatant.has_fallen:
        return f"{combatant.title} has fallen."
    immunity = combatant.rule(Tag.NEVER_KNOCKED_OUT)
    if immunity and condition is Condition.KNOCKED_OUT:
        return f"{immunity.name}: {combatant.title} cannot be knocked out."
    return ""


class FightEditor:
    """Changes the game under way in `band`, and says in `told` what came of each change.

    Indexing it by a combatant's id gives that combatant as it now stands.
    """

    def __init__(self, band: Band) -> None:
        self.band = band
        self.told: list[str] = []

    def __getitem__(self, id: int) -> Combatant:
        return next(combatant for combatant in combatants(self.band) if combatant.id == id)

    @property
    def fight(self) -> Fight:
        if self.band.fight is None:
            raise RuleError("The warband is not in a game.")
        return self.band.fight

    def update(self, **changes: Any) -> None:
        """Changes fields of the game."""
        self.band = evolve(self.band, fight=evolve(self.fight, **changes))

    def hit(self, id: int, hits: int) -> None:
        target = self[id]
        if target.has_fallen:
            return
        boxes = target.stats.boxes
        boxes_left = boxes - target.hits
        sparing_rule = target.rule(Tag.WOUNDED_NOT_KILLED)
        if hits < boxes_left:
            self.set_hits(id, target.hits + hits)
            self.told.append(f"{target.title} is hit: {target.hits + hits} of {boxes}.")
        elif sparing_rule and Condition.WOUNDED not in target.status:
            self.spare(id, Condition.WOUNDED, sparing_rule.name)
        else:
            self.told.append(f"{target.title} falls.")
            self.kill(id)
        # An outright kill may have been a single hit.
        self.after_damage(target, hits if hits <= boxes_left else 1)

    def heal(self, id: int, hits: int) -> None:
        target = self[id]
        boxes = target.stats.boxes
        now = max(0, min(boxes, target.hits) - hits)
        fallen = [model for model in self.band.fallen if model.id != id]
        self.set_hits(id, now)
        for model in fallen:
            # A mount that returns brings back its hit boxes, but not a rider who fell without it.
            self.set_hits(model.id, self.band.stats(model).boxes)
        self.told.append(f"{target.title} recovers a hit: {now} of {boxes}.")

    def kill(self, id: int) -> None:
        """Makes a model or a daemon fall, whatever might have spared it."""
        before = self.band
        target = self[id]
        self.set_hits(id, target.stats.boxes)
        self.set_status(id, Status())
        for rider in before.standing_models:
            # A dead mount takes away the hit boxes that it gave, but that never fells its rider.
            if lost := before.stats(rider).boxes - self.band.stats(rider).boxes:
                self.set_hits(rider.id, max(0, before.hits_on(rider) - lost))
        if target.model and target.model.ware.home == table_ids.TROOPS:
            for other in combatants(self.band):
                healing_rule = other.rule(Tag.HEALS_WHEN_A_TROOP_DIES)
                if healing_rule and other.hits and not other.has_fallen:
                    self.set_hits(other.id, other.hits - 1)
                    self.told.append(f"{healing_rule.name}: {other.title} recovers a hit.")

    def spare(self, id: int, condition: Condition, rule: str) -> None:
        """Gives a condition in place of a death, and leaves the last hit box unmarked."""
        target = self[id]
        self.set_hits(id, target.stats.boxes - 1)
        self.set_status(id, target.status.with_condition(condition))
        self.told.append(f"{rule}: {target.title} is {condition.label.lower()}, not killed.")

    def mark(self, id: int, condition: Condition) -> None:
        target = self[id]
        if reason := why_not_mark(target, condition):
            raise RuleError(reason)
        self.set_status(id, target.status.with_condition(condition))
        self.told.append(f"{target.title} is {condition.label.lower()}.")
        reminder = None
        if condition is Condition.STUNNED:
            reminder = target.rule(Tag.STUN_REMINDER)
        elif condition is Condition.WOUNDED:
            reminder = target.rule(Tag.IGNORES_WOUNDS)
        if reminder:
            self.told.append(f"{reminder.name}: {reminder.text}")

    def clear(self, id: int, condition: Condition) -> None:
        target = self[id]
        self.set_status(id, target.status.without(condition))
        self.told.append(f"{target.title} is no longer {condition.label.lower()}.")

    def earn_for_pain(self, target: Combatant, hits: int) -> None:
        """Adds the pips that a rule such as Insanity gives for hits taken."""
        for rule in target.rules:
            if Tag.PIPS_FROM_PAIN in rule.tags:
                self.update(pips=self.fight.pips + hits)
                self.told.append(f"Pips for {rule.name}: +{hits}, making {self.fight.pips}.")

    def after_damage(self, target: Combatant, hits: int) -> None:
        """Applies the rules that follow from an attack that did more than stun."""
        self.earn_for_pain(target, hits)
        if jamming_rule := target.rule(Tag.JAMS_ATTACKERS):
            self.told.append(f"{jamming_rule.name}: the weapon that did it jams.")

    def set_hits(self, id: int, hits: int) -> None:
        if id < 0:
            self._update_daemon(id, hits=hits)
        else:
            hits_on_others = [other for other in self.fight.hits if other != id]
            self.update(hits=(*hits_on_others, *[id] * hits))

    def set_status(self, id: int, status: Status) -> None:
        if id < 0:
            self._update_daemon(id, status=status)
            return
        statuses = [other for other in self.fight.statuses if other.model != id]
        if status != Status():
            statuses.append(ModelStatus(id, status))
        self.update(statuses=tuple(statuses))

    def _update_daemon(self, id: int, **changes: Any) -> None:
        daemons = list(self.fight.daemons)
        index = -id - 1
        daemons[index] = evolve(daemons[index], **changes)
        self.update(daemons=tuple(daemons))
