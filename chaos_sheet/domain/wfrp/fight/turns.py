"""Turns and rounds at the table, and the rolls that fall due in them."""

from collections.abc import Sequence

from attrs import evolve

from chaos_sheet.domain.phrases import capitalised, listed
from chaos_sheet.domain.wfrp.enums import Incapacity, Moment
from chaos_sheet.domain.wfrp.fight import psychology, triggers, wounds
from chaos_sheet.domain.wfrp.fight.fighter import HeldRule
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.record import Due, DueKind
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight
from chaos_sheet.domain.wfrp.fight.targets import engaged_with, foes_of, least_attacked
from chaos_sheet.domain.wfrp.fight.wording import name_of
from chaos_sheet.domain.wfrp.fight_effects import FightRule
from chaos_sheet.domain.wfrp.profile import Stat


def begin(table: TableFight) -> None:
    """Begins the first round. Terror is tested on sight, before anyone acts."""
    for model in table.everyone:
        cause = psychology.most_dreaded_by(model, table.everyone)
        if cause and cause.fear and cause.fear.is_terror:
            table.due.append(Due(kind=DueKind.FEAR, who=model.number, cause=cause.number))
    _begin_round(table)
    _begin_turn(table)


def next_turn(table: TableFight) -> None:
    """Ends the turn, and the round too if everyone has had one. Then begins the next turn."""
    end_turn(table)
    if not _waiting(table):
        _end_round(table)
        _begin_round(table)
    _begin_turn(table)


def end_turn(table: TableFight) -> None:
    table.log.new_line()
    for model in table.acting:
        wounds.end_turn(model, table.context)
    table.fight = evolve(table.fight, acted=(*table.fight.acted, *table.fight.turn))


def is_over(table: TableFight) -> bool:
    """Returns whether all of one side are down, and none of them may yet strike back or rise."""
    fight = table.fight
    have_struck = {*fight.acted, *(fight.turn if fight.has_attacked else ())}
    still_in_it = set(fight.striking_back) - have_struck
    left = {
        model.side
        for model in table.everyone
        if not model.is_down or model.number in still_in_it or triggers.may_rise(model)
    }
    return left != {model.side for model in table.everyone}


def give_turn_to(table: TableFight, model: Model) -> None:
    """Makes it the turn of a model's unit. Those whose turn it was will have theirs later."""
    table.due = [
        due for due in table.due if due.kind is DueKind.RULE or due.who not in table.fight.turn
    ]
    _begin_turn(table, table.unit_of(model))


def choose_target(
    table: TableFight, model: Model, among: Sequence[Model], is_ordered: bool = False
) -> Model | None:
    """Returns his target, which is one of `among`.

    He keeps the one that he has. Otherwise he turns on one who is attacking him, or on one of the
    least attacked. The rank and file wait if four are on each, unless the GM has ordered it.
    """
    standing = [foe for foe in among if not foe.is_down]
    old_target = table.targets.pop(model, None)
    target = old_target
    if target not in standing:
        random = table.context.dice.random
        attacking_him = [foe for foe in standing if table.targets.get(foe) is model]
        may_crowd = is_ordered or not model.uses_sudden_death
        target = least_attacked(attacking_him, table.targets, random)
        target = target or least_attacked(standing, table.targets, random, may_crowd)
        if old_target is not None:
            model.tested.discard(psychology.STUPIDITY)
    if target is not None:
        table.targets[model] = target
    return target


def first_due(table: TableFight) -> list[Due]:
    """Returns the first roll that is due, with those like it for the rest of the same unit."""
    if not table.due:
        return []

    def likeness(due: Due) -> tuple[DueKind, str, str]:
        return due.kind, due.name, table.subject_of(table.models[due.who])

    return [due for due in table.due if likeness(due) == likeness(table.due[0])]


def prompt(table: TableFight) -> str:
    """Returns the first roll that is due in words, or "" if there is none."""
    rolls = first_due(table)
    if not rolls:
        return ""
    due = rolls[0]
    models = list(dict.fromkeys(table.models[roll.who] for roll in rolls))
    model = models[0]
    who = name_of(models)
    cause = table.models.get(due.cause) if due.cause is not None else None
    if due.kind is DueKind.FEAR and cause and cause.fear:
        test = cause.fear
        chance = model.test_chance(Stat.CL) + test.modifier
        return f"{who}: {'terror' if test.is_terror else 'fear'} of {cause.name}. Test Cl {chance}."
    if due.kind is DueKind.FRENZY:
        return f"{who}: frenzy. Test Cl {model.test_chance(Stat.CL)}, or go berserk."
    if isinstance(due.rule, FightRule):
        return f"{who}: {due.name}. {_rolls_for(due.rule, model)}."
    return f"{who}: stupidity. Test Int {model.test_chance(Stat.INT)}."


def roll_due(table: TableFight) -> None:
    """Makes the first roll that is due, for the whole unit."""
    for due in first_due(table):
        table.due.remove(due)
        table.log.new_line()
        _roll(table, due)


def skip_due(table: TableFight) -> None:
    table.log.write(f"Skipped: {prompt(table)}")
    for due in first_due(table):
        table.due.remove(due)


def _rolls_for(rule: FightRule, model: Model) -> str:
    rolls = []
    if rule.chance > 1:
        rolls.append(f"roll {rule.chance}+ on a D6")
    if rule.test:
        rolls.append(f"test {rule.test} {model.test_chance(rule.test) + rule.modifier}")
    return capitalised(listed(rolls)) or "Use it now, or skip it"


def _roll(table: TableFight, due: Due) -> None:
    model = table.models[due.who]
    cause = table.models.get(due.cause) if due.cause is not None else None
    if isinstance(due.rule, FightRule) and cause:
        triggers.carry_out(HeldRule(due.name, due.rule, None), cause, model, table.context)
    elif due.kind is DueKind.FEAR and cause and psychology.must_test_fear(model, cause):
        psychology.roll_fear(model, cause, table.context)
    elif due.kind is DueKind.FRENZY:
        psychology.roll_frenzy(model, table.context)
    elif due.kind is DueKind.STUPIDITY and model.is_stupid:
        psychology.roll_stupidity(model, table.context)


def _waiting(table: TableFight) -> list[list[Model]]:
    """Returns the units and single models who have yet to have their turn in this round."""
    fight = table.fight

    def waits(model: Model) -> bool:
        has_timed_condition = any(condition.rounds for condition in model.conditions)
        is_in_it = not model.is_down or model.number in fight.striking_back
        is_counted_down = has_timed_condition and model.incapacity is Incapacity.OUT
        return model.number not in fight.acted and (is_in_it or is_counted_down)

    groups = ([model for model in group if waits(model)] for group in table.order())
    return [group for group in groups if group]


def _begin_round(table: TableFight) -> None:
    damage = table.damage_this_round()
    number = table.fight.round + 1
    table.fight = evolve(
        table.fight, round=number, acted=(), striking_back=(), last_rounds_damage=damage
    )
    table.damage.clear()
    for model in table.everyone:
        model.has_dodged = False
    table.log.began_round(number)


def _end_round(table: TableFight) -> None:
    for model in table.everyone:
        table.log.new_line()
        wounds.bleed(model, table.context)
        foes = engaged_with(model, table.targets)
        triggers.end_of_round(model, foes, table.context)


def _begin_turn(table: TableFight, group: Sequence[Model] = ()) -> None:
    for model in table.everyone:
        model.has_struck = False
    psychology.end_terror_of_the_fallen(table.everyone)
    acting = group or next(iter(_waiting(table)), [])
    table.fight = evolve(
        table.fight, turn=tuple(model.number for model in acting), has_attacked=False
    )
    is_blood_drawn = any(model.is_wounded for model in table.everyone)
    for model in acting:
        if model.is_down:
            continue
        choose_target(table, model, foes_of(model, table.everyone))
        if model.can_attack:
            _add_psychology(table, model, is_blood_drawn)
        table.log.new_line()
        triggers.trigger(model, Moment.EACH_TURN, engaged_with(model, table.targets), table.context)


def _add_psychology(table: TableFight, model: Model, is_blood_drawn: bool) -> None:
    if is_blood_drawn and psychology.may_go_berserk(model):
        table.due.append(Due(kind=DueKind.FRENZY, who=model.number))
    if cause := psychology.most_dreaded_by(model, table.everyone):
        fear = Due(kind=DueKind.FEAR, who=model.number, cause=cause.number)
        if fear not in table.due:
            table.due.append(fear)
    if psychology.must_test_stupidity(model):
        table.due.append(Due(kind=DueKind.STUPIDITY, who=model.number))
