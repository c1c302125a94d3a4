"""The tracker's commands. They are saved and can be undone, but add no step to the history."""

from collections.abc import Collection, Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade.band import Band
from chaos_sheet.domain.games.crusade.combatants import Combatant, combatants
from chaos_sheet.domain.games.crusade.conditions import Condition
from chaos_sheet.domain.games.crusade.entries import Grenade, Vehicle
from chaos_sheet.domain.games.crusade.enums import Tag
from chaos_sheet.domain.games.crusade.fight_editor import FightEditor, why_not_mark
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.pips import pips_for
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError


@frozen
class TrackerCommand:
    """A command that changes only a warband's game under way. Subclasses implement `apply`."""

    id: str

    def apply(self, editor: FightEditor) -> None:
        raise NotImplementedError

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        crusade = draft.base.get(self.id, Crusade)
        editor = FightEditor(crusade.band)
        self.apply(editor)
        draft.base = draft.base.with_subjects(evolve(crusade, tracked=editor.fight))
        return self.id

    def told(self, band: Band) -> list[str]:
        """Returns the sentences that say what it would do to a band."""
        editor = FightEditor(band)
        self.apply(editor)
        return editor.told


@frozen
class EarnPips(TrackerCommand):
    """A command that adds the pips for an attack. `ticked` holds the modifiers' labels."""

    combatant: int
    hits: int
    ticked: Collection[str] = ()

    def apply(self, editor: FightEditor) -> None:
        attacker = editor[self.combatant]
        pips = pips_for(editor.band, attacker.model, self.hits, self.ticked)
        editor.update(pips=editor.fight.pips + pips)
        editor.told.append(f"Pips for {attacker.title}: +{pips}, making {editor.fight.pips}.")


@frozen
class TakeHits(TrackerCommand):
    """A command that marks hits on a model or a daemon. A negative number heals it."""

    combatant: int
    hits: int

    def apply(self, editor: FightEditor) -> None:
        if self.hits < 0:
            editor.heal(self.combatant, -self.hits)
        else:
            editor.hit(self.combatant, self.hits)


@frozen
class ToggleCondition(TrackerCommand):
    """A command that gives a condition, or takes it away from one who has it."""

    combatant: int
    condition: Condition

    def apply(self, editor: FightEditor) -> None:
        target = editor[self.combatant]
        if self.condition in target.status:
            editor.clear(target.id, self.condition)
            return
        editor.mark(target.id, self.condition)
        if self.condition is not Condition.STUNNED:
            editor.after_damage(target, 1)


@frozen
class ToggleJam(TrackerCommand):
    """A command that jams a gun, or clears it if it is jammed."""

    combatant: int
    gun: str

    def apply(self, editor: FightEditor) -> None:
        owner = editor[self.combatant]
        jammed = {*owner.status.jammed} ^ {self.gun}
        in_order = tuple(gun for gun in owner.guns if gun in jammed)
        editor.set_status(owner.id, evolve(owner.status, jammed=in_order))
        state = "jammed" if self.gun in jammed else "clear"
        editor.told.append(f"{owner.title}: the {self.gun} is {state}.")


@frozen
class ThrowGrenade(TrackerCommand):
    """A command that spends the rations for one grenade."""

    grenade: Grenade

    def apply(self, editor: FightEditor) -> None:
        used = editor.fight.rations_used + self.grenade.ration
        rations = editor.band.rations
        if used > rations:
            raise RuleError(f"There are not enough rations left for {self.grenade.name}.")
        editor.update(rations_used=used)
        editor.told.append(f"{self.grenade.name}, leaving {rations - used} of {rations} rations.")


@frozen
class _SufferOwnRule(TrackerCommand):
    """A command by which a reward harms its owner, as Strain and a Daemonblade do."""

    combatant: int
    condition: Condition

    def apply(self, editor: FightEditor) -> None:
        editor.mark(self.combatant, self.condition)
        if self.condition is not Condition.STUNNED:
            editor.earn_for_pain(editor[self.combatant], 1)


@frozen
class _Transfuse(TrackerCommand):
    """A command that moves a wound or a stun. It is no new hit, so it earns no pip."""

    giver: int
    taker: int
    condition: Condition

    def apply(self, editor: FightEditor) -> None:
        editor.mark(self.taker, self.condition)
        editor.clear(self.giver, self.condition)


@frozen
class _DieNearDirgeCaster(TrackerCommand):
    combatant: int
    rule: str

    def apply(self, editor: FightEditor) -> None:
        editor.spare(self.combatant, Condition.KNOCKED_OUT, self.rule)
        editor.after_damage(editor[self.combatant], 1)


def rules_to_use(crusade: Crusade, user: Combatant) -> Iterator[tuple[str, TrackerCommand]]:
    """Yields a label and a command for each rule that a combatant can now call on."""
    if user.has_fallen:
        return
    standing = [other for other in combatants(crusade.band) if not other.has_fallen]
    if user.can_act and (blade := user.rule(Tag.WOUNDS_ITS_USER)):
        wound = _SufferOwnRule(crusade.id, user.id, Condition.WOUNDED)
        yield f"{blade.name}: a tie in melee wounds him", wound
    if user.can_act and (strain := user.rule(Tag.STUNS_ITS_USER)):
        stun = _SufferOwnRule(crusade.id, user.id, Condition.STUNNED)
        yield f"{strain.name}: add the dice, and be stunned", stun
    casters = [caster for other in standing if (caster := other.rule(Tag.SPARES_THOSE_NEAR))]
    is_vehicle = user.model is not None and isinstance(user.model.ware, Vehicle)
    if casters and not is_vehicle and not why_not_mark(user, Condition.KNOCKED_OUT):
        name = casters[0].name
        command = _DieNearDirgeCaster(crusade.id, user.id, name)
        yield f"{name}: killed near it, so only knocked out", command
    for other in standing:
        rule = user.rule(Tag.MOVES_CONDITIONS) or other.rule(Tag.MOVES_CONDITIONS)
        if not rule or other.id == user.id:
            continue
        for condition, noun in ((Condition.WOUNDED, "wound"), (Condition.STUNNED, "stun")):
            if condition in user.status and condition not in other.status:
                give = _Transfuse(crusade.id, user.id, other.id, condition)
                yield f"{rule.name}: pass the {noun} to {other.title}", give
            elif condition in other.status and condition not in user.status:
                take = _Transfuse(crusade.id, other.id, user.id, condition)
                yield f"{rule.name}: take the {noun} from {other.title}", take
