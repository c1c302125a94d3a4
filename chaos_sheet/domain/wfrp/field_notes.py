"""The editor's notes on the fields of WFRP's effects and entries."""

from chaos_sheet.domain.field_notes import FieldNotes, Note
from chaos_sheet.domain.wfrp import effects as fx
from chaos_sheet.domain.wfrp.entries import Career, Creature, Skill, Spell
from chaos_sheet.domain.wfrp.enums import AttackSkill, Blows, Rounding

_STAT = Note("The characteristic that changes.")
_PIERCE = Note("How many armour points it ignores.", rare=True)

WFRP_NOTES: FieldNotes = {
    fx.Condition: {
        "patron": Note("Only for a champion of one of these gods."),
        "race": Note("Only for someone of one of these races.", "His race is"),
        "stat": Note("The characteristic to test, as it then stands. Give its range below."),
        "value": Note("The range that the characteristic must be in: 5+, 30-50, 3 or less.", "is"),
        "rewards": Note(
            "How many rewards he has had before this one, not counting the opening pair: 6+, 0-2.",
            "Rewards so far",
        ),
        "time": Note("Which time he gains this row: 1 is the first, 2+ any repeat.", "Which time"),
        "has": Note("Only if he holds this."),
        "lacks": Note("Only if he does not hold this."),
        "not_patron": Note("Not for a champion of any of these gods.", rare=True),
        "not_race": Note("Not for someone of any of these races.", "His race is not", rare=True),
        "has_attack": Note("Only if he has an attack of this name, such as Bite.", rare=True),
        "lacks_attack": Note("Only if he has no attack of this name.", rare=True),
    },
    fx.Add: {
        "stat": _STAT,
        "amount": Note("What is added. A minus takes away, and dice are rolled once."),
        "min": Note("It takes the characteristic no lower than this.", rare=True),
        "max": Note("It takes the characteristic no higher than this.", rare=True),
        "fatal": Note("S, T and W stop at 1. With this they can reach 0, and he dies.", rare=True),
    },
    fx.Multiply: {
        "stat": _STAT,
        "by": Note("2 doubles it, and 1/2 halves it."),
        "round": Note(
            "How to round the result. Otherwise its fraction is kept.",
            choices={Rounding.NEAREST: "To the nearest"},
        ),
    },
    fx.Set: {
        "stat": _STAT,
        "to": Note("Its new value."),
        "lock": Note("Later changes to this characteristic are ignored."),
    },
    fx.AtLeast: {
        "stat": _STAT,
        "value": Note("A lower characteristic is raised to this."),
        "plus_each": Note("The value is 1 more for each of these that he holds.", rare=True),
    },
    fx.Bonus: {"stat": _STAT, "amount": Note("What is added, for as long as the thing is held.")},
    fx.Attack: {
        "name": Note("What its line under Attacks is called. It does not add to his A."),
        "skill": Note("What it is rolled against.", choices={AttackSkill.AUTO: "No roll"}),
        "hit": Note("The modifier to his chance to hit with it."),
        "damage": Note("What is added to the D6 + S of its damage."),
        "weapon": Note("It is a weapon in his hand, and not a part of his body."),
        "text": Note("A few words for its notes, such as: magical."),
        "strength": Note("Used in place of his Strength. 0 means no damage.", rare=True),
        "two_handed": Note("It takes both hands.", "Two-handed", rare=True),
        "blows": Note(
            "How many of a round's blows it may be used for.",
            rare=True,
            choices={
                Blows.ANY: "Any of his blows",
                Blows.ONE: "One of his blows",
                Blows.FREE: "One extra blow",
                Blows.SPECIAL: "A special attack, in place of them all",
            },
        ),
        "hits": Note("How many shots it makes at a time.", "Shots at a time", rare=True),
        "uses": Note("How often a special attack can be made in one fight.", rare=True),
        "initiative": Note("The modifier to his Initiative while he uses it.", rare=True),
        "parry": Note("The modifier to his chance to parry with it.", rare=True),
        "pierce": _PIERCE,
        "range": Note("The longest range, or short, long and extreme: 24/48/250.", rare=True),
    },
    fx.Edge: {
        "hit": Note("The modifier to his chance to hit."),
        "damage": Note("What is added to the damage."),
        "attack": Note(
            "The name of the attack to improve. If blank, the weapon that this is part of, "
            "or else every hand-to-hand attack."
        ),
        "text": Note("A few words for the notes of the attacks that it improves."),
        "pierce": _PIERCE,
        "missiles": Note("It improves missiles in place of hand-to-hand attacks.", rare=True),
    },
    fx.Defence: {
        "hit": Note("The modifier to a foe's chance to hit him in melee.", "To hit him in melee"),
        "missiles": Note("The modifier to a foe's chance to shoot him.", "To shoot him"),
        "only_magic": Note("Only magical attacks can wound him."),
        "spells": Note(
            "A spell aimed at him fails on this or more on a D6. 1 is always.", "Stops spells on"
        ),
        "resists": Note("The modifier to his tests against spells.", "To resist spells"),
        "immune_to": Note("The names of rules that cannot affect him, such as Poison."),
    },
    fx.Armour: {
        "points": Note("How many armour points it gives."),
        "locations": Note("The parts of the body that it covers."),
        "suit": Note("It is worn in place of mundane armour, and only the best suit counts."),
    },
    fx.Fear: {
        "points": Note("How many fear points he gains."),
        "test": Note("The modifier to the test against the fear that he causes.", "To the test"),
    },
    fx.MagicPoints: {"amount": Note("How many he has while it is held. Dice are rolled once.")},
    fx.Points: {
        "name": Note("What the points are called, such as Charges."),
        "amount": Note("How many he has while it is held. Dice are rolled once."),
    },
    fx.LoseRule: {"rule": Note("What is taken away, if he has it.")},
    Creature: {
        "profile": Note("All fourteen characteristics, each a number or dice."),
        "plural": Note("What several of them are called.", rare=True),
        "apprentice_points": Note("The dice for an apprentice wizard's magic points.", rare=True),
        "level_points": Note("The dice for the magic points of each level.", rare=True),
    },
    Skill: {"stat": Note("The skill is lost if this characteristic falls to 0.")},
    Spell: {
        "school": Note(
            "battle, daemonologist, elemental, illusionist or necromantic. "
            "A spell of any other school is learnt only from a god who lists it.",
            suggested="battle",
        ),
        "level": Note("From 1 to 4, or 0 for petty magic.", suggested=1),
        "cost": Note("Its magic points, as the sheet prints them.", suggested="2 MP"),
        "range": Note("As the sheet prints it: Touch, 48 yards.", suggested="24 yards"),
        "duration": Note("As the sheet prints it: Instant, D6 rounds.", suggested="Instant"),
        "strength": Note("The Strength of its hits, if it wounds its target directly."),
        "damage": Note("The dice that are added to its Strength for each hit.", rare=True),
        "hits": Note("How many hits it makes.", rare=True),
        "ignores_armour": Note("Armour does not count, except Chaos Armour.", rare=True),
        "halved_by": Note("The test that halves its damage.", rare=True),
    },
    Career: {
        "tier": Note("Only a basic career can be someone's first."),
        "skills": Note("The skills that it teaches."),
        "trappings": Note("What it starts him with."),
        "wizard": Note("It teaches magic.", rare=True),
        "leads_to": Note("The careers that can follow it."),
        "favoured_by": Note("The gods whose champions are likelier to have had it.", rare=True),
        "races": Note("The only races that it is drawn for, if it is not for all.", rare=True),
    },
}
