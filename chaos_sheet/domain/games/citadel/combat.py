"""A combat. The gamebook's own rule for a round is not to hand, so this one is a house rule."""

from attrs import evolve

from chaos_sheet.domain.games.citadel import effects as fx
from chaos_sheet.domain.games.citadel.entries import Monster, Ware
from chaos_sheet.domain.games.citadel.sides import blasted, gear, raised, sides
from chaos_sheet.domain.games.citadel.terms import Stat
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
    """The account tells each roll, so none is logged apart."""
    return roll_dice(dice, prompt, purpose, [])


def engage(story: AdventureWriter, fight: fx.Fight) -> Procedure[None]:
    monster = story.library.entry(fight.ref, Monster)
    combat = fight.combat
    prompt = f"The kind of combat: {fx.combats(fight)}"
    if fight.up_to < D6.high and (yield from roll(prompt, "combat")) > fight.up_to:
        combat = combat.other
    blast_due = bool(fx.effects_of(monster, fx.Blast))
    story.set(phase=Phase.FIGHT, bout=Bout(monster=monster, combat=combat, blast_due=blast_due))
    story.note(f"It is a {combat.title()} combat.")
    yield from mutate(story, monster)
    for item in gear(story.visit):
        yield from mutate(story, item)


def mutate(story: AdventureWriter, rule: Entry) -> Procedure[None]:
    is_monster = isinstance(rule, Monster)
    story.visit = raised(story.visit, rule, is_monster)
    for each in fx.effects_of(rule, fx.Mutate):
        table = story.library.table(each.table)
        row = yield from roll_table(RollTable(f"{table.name}, for the {rule.name}", table), [])
        story.visit = raised(story.visit, row, is_monster)
        who = "It has mutated" if is_monster else f"{rule.name} warps you"
        story.note(f"{who}: {row.name.lower()}, {row.text}".rstrip(", "))


def opening_blast(story: AdventureWriter) -> Procedure[None]:
    story.visit = story.visit.with_bout(blast_due=False)
    yield from blast(story, story.bout.monster)


def blast(story: AdventureWriter, rule: Entry) -> Procedure[None]:
    if found := fx.effects_of(rule, fx.Blast):
        wounds = found[0].amount((yield from roll(f"The blast of the {rule.name}", "blast")))
        story.visit = blasted(story.visit, wounds)
        story.note(f"Raw Chaos tears through you both: {count(wounds, 'Wound')} each.")
        _settle(story)


def fight_round(story: AdventureWriter, won: bool | None) -> Procedure[None]:
    (hero, monster) = sides(story.visit)
    name = story.bout.monster.name
    said = ""
    story.visit = story.visit.with_bout(rounds=story.bout.rounds + 1)
    if won is None:
        own = hero.skill + (yield from roll(f"Your die, adding {hero.skill}", "hero"))
        its = monster.skill + (yield from roll(f"Its die, adding {monster.skill}", "monster"))
        won = own > its
        said = f"{own} against {its}. "
        if own == its:
            story.note(f"{said}Neither gives ground.")
            return
    striker, struck = (hero, monster) if won else (monster, hero)
    for on in struck.saves:
        prompt = f"{'Its' if won else 'Your'} save: {on} or more"
        if (saved := (yield from roll(prompt, "save", TWO_DICE))) >= on:
            glance = f"The {name} shrugs off your blow" if won else "Its blow glances off you"
            story.note(f"{said}{glance}, with a save of {saved}.")
            return
    wounds = 1
    for on in striker.extras:
        wounds += on == 1 or (yield from roll(f"An extra Wound on {on} or more", "extra")) >= on
    if won:
        story.visit = story.visit.with_bout(wounds=story.bout.wounds + wounds)
    else:
        story.visit = story.visit.with_hero(wounds=story.hero.wounds + wounds)
    story.note(f"{said}You {'deal' if won else 'take'} {count(wounds, 'Wound')}.")
    _settle(story)


def _settle(story: AdventureWriter) -> None:
    (hero, monster) = sides(story.visit)
    bout = story.bout
    if not hero.left:
        story.note(
            f"You fall to the {bout.monster.name}{', and take it with you' * (not monster.left)}."
        )
        story.set(phase=Phase.FALLEN, bout=None)
        story.visit = story.visit.with_hero(wounds=story.hero.vitae)
    elif not (monster.left or bout.blast_due):
        story.note(f"The {bout.monster.name} falls.")
        for _ in range(bout.gains.count(Stat.VITAE)):
            _fade(story)
        story.set(phase=Phase.SHOP, bout=None, slain=story.visit.slain + 1)
        if bout.monster.gold:
            story.visit = story.visit.with_hero(gold=story.hero.gold + bout.monster.gold)
            story.note(f"You take {bout.monster.gold} Gold.")
        if bout.monster.prize:
            story.give(prize := story.library.entry(bout.monster.prize, Ware))
            story.note(f"You gain {prize.name}.")


def _fade(story: AdventureWriter) -> None:
    """One +1 Vitae ends. He heals first if that would fell him."""
    if story.visit.rating(Stat.VITAE) - story.hero.wounds == 1:
        story.heal(1)
    gains = list(story.bout.gains)
    gains.remove(Stat.VITAE)
    story.set(bout=evolve(story.bout, gains=tuple(gains)))
