"""The rules of a combat. A round follows a house rule, as the gamebook's own is not to hand."""

from attrs import evolve

from chaos_sheet.domain.games.citadel import effects as fx
from chaos_sheet.domain.games.citadel.entries import Monster, Ware
from chaos_sheet.domain.games.citadel.enums import Stat
from chaos_sheet.domain.games.citadel.sides import Side, blasted, gear, raised, sides
from chaos_sheet.domain.games.citadel.visit import AdventureWriter, Bout, Phase
from chaos_sheet.domain.words import count
from chaos_sheet.engine.dice import D6, Dice, parse_dice
from chaos_sheet.engine.procedure import Procedure, roll_dice, roll_table
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Entry

HOUSE_RULE = (
    "Each side rolls D6 and adds Arms in Melee, or Magic in a Magical combat. The lower takes a "
    "Wound, and a tie does nothing."
)
TWO_DICE = parse_dice("2D6")


def roll(prompt: str, purpose: str, dice: Dice = D6) -> Procedure[int]:
    """Rolls dice without logging the throw, because the step's notes report the result."""
    return roll_dice(dice, prompt, purpose, [])


def engage(writer: AdventureWriter, fight: fx.Fight) -> Procedure[None]:
    """Begins a combat: settles its kind, then applies the monster's and the Items' mutations."""
    monster = writer.library.entry(fight.ref, Monster)
    combat = fight.combat
    if fight.up_to < D6.high:
        die = yield from roll(f"The kind of combat: {fx.combats(fight)}", "combat")
        if die > fight.up_to:
            combat = combat.other
    blast_due = bool(fx.effects_of(monster, fx.Blast))
    writer.set(phase=Phase.FIGHT, bout=Bout(monster=monster, combat=combat, blast_due=blast_due))
    writer.note(f"It is a {combat.title()} combat.")
    yield from mutate(writer, monster)
    for item in gear(writer.visit):
        yield from mutate(writer, item)


def mutate(writer: AdventureWriter, rule: Entry) -> Procedure[None]:
    """Applies a rule's bonuses and rolls its mutations. Unless it is a monster, the hero gains."""
    is_monster = isinstance(rule, Monster)
    writer.visit = raised(writer.visit, rule, is_monster)
    for mutation in fx.effects_of(rule, fx.Mutate):
        table = writer.library.table(mutation.table)
        row = yield from roll_table(RollTable(f"{table.name}, for the {rule.name}", table), [])
        writer.visit = raised(writer.visit, row, is_monster)
        who = "It has mutated" if is_monster else f"{rule.name} warps you"
        writer.note(f"{who}: {row.name.lower()}, {row.text}".rstrip(", "))


def opening_blast(writer: AdventureWriter) -> Procedure[None]:
    writer.visit = writer.visit.with_bout(blast_due=False)
    yield from blast(writer, writer.bout.monster)


def blast(writer: AdventureWriter, rule: Entry) -> Procedure[None]:
    """Rolls the blast of a monster or a Spell, if it has one, and wounds both sides."""
    if blasts := fx.effects_of(rule, fx.Blast):
        die = yield from roll(f"The blast of the {rule.name}", "blast")
        wounds = blasts[0].amount(die)
        writer.visit = blasted(writer.visit, wounds)
        writer.note(f"Raw Chaos tears through you both: {count(wounds, 'Wound')} each.")
        _end_if_decided(writer)


def fight_round(writer: AdventureWriter, won: bool | None) -> Procedure[None]:
    """Fights one round. `won` says whether the hero won it, or is None to roll for that."""
    hero, monster = sides(writer.visit)
    name = writer.bout.monster.name
    scores = ""
    writer.visit = writer.visit.with_bout(rounds=writer.bout.rounds + 1)
    if won is None:
        hero_die = yield from roll(f"Your die, adding {hero.skill}", "hero")
        monster_die = yield from roll(f"Its die, adding {monster.skill}", "monster")
        hero_score = hero.skill + hero_die
        monster_score = monster.skill + monster_die
        scores = f"{hero_score} against {monster_score}. "
        if hero_score == monster_score:
            writer.note(f"{scores}Neither gives ground.")
            return
        won = hero_score > monster_score
    striker = hero if won else monster
    struck = monster if won else hero

    for target in struck.saves:
        whose = "Its" if won else "Your"
        save = yield from roll(f"{whose} save: {target} or more", "save", TWO_DICE)
        if save >= target:
            outcome = f"The {name} shrugs off your blow" if won else "Its blow glances off you"
            writer.note(f"{scores}{outcome}, with a save of {save}.")
            return

    wounds = yield from _roll_wounds(striker)
    if won:
        writer.visit = writer.visit.with_bout(wounds=writer.bout.wounds + wounds)
        writer.note(f"{scores}You deal {count(wounds, 'Wound')}.")
    else:
        writer.visit = writer.visit.with_hero(wounds=writer.hero.wounds + wounds)
        writer.note(f"{scores}You take {count(wounds, 'Wound')}.")
    _end_if_decided(writer)


def _roll_wounds(striker: Side) -> Procedure[int]:
    """Returns the Wounds that a blow deals: one, and any extras. A certain extra is not rolled."""
    wounds = 1
    for target in striker.extras:
        if target == 1:
            wounds += 1
            continue
        die = yield from roll(f"An extra Wound on {target} or more", "extra")
        if die >= target:
            wounds += 1
    return wounds


def _end_if_decided(writer: AdventureWriter) -> None:
    """Ends the combat if a side has fallen, and gives a victorious hero his prizes."""
    hero, monster = sides(writer.visit)
    bout = writer.bout
    if not hero.left:
        if monster.left:
            writer.note(f"You fall to the {bout.monster.name}.")
        else:
            writer.note(f"You fall to the {bout.monster.name}, and take it with you.")
        writer.set(phase=Phase.FALLEN, bout=None)
        writer.visit = writer.visit.with_hero(wounds=writer.hero.vitae)
    elif not (monster.left or bout.blast_due):
        writer.note(f"The {bout.monster.name} falls.")
        for _ in range(bout.gains.count(Stat.VITAE)):
            _lose_vitae_bonus(writer)
        writer.set(phase=Phase.SHOP, bout=None, slain=writer.visit.slain + 1)
        if bout.monster.gold:
            writer.visit = writer.visit.with_hero(gold=writer.hero.gold + bout.monster.gold)
            writer.note(f"You take {bout.monster.gold} Gold.")
        if bout.monster.prize:
            prize = writer.library.entry(bout.monster.prize, Ware)
            writer.give(prize)
            writer.note(f"You gain {prize.name}.")


def _lose_vitae_bonus(writer: AdventureWriter) -> None:
    """Removes one +1 to Vitae. The hero heals a Wound first if the loss would fell him."""
    if writer.visit.rating(Stat.VITAE) - writer.hero.wounds == 1:
        writer.heal(1)
    gains = list(writer.bout.gains)
    gains.remove(Stat.VITAE)
    writer.set(bout=evolve(writer.bout, gains=tuple(gains)))
