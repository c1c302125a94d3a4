"""The editor's notes on the fields of the effects that act during a fight."""

from chaos_sheet.domain.field_notes import FieldNotes, Note
from chaos_sheet.domain.wfrp.enums import Affected, Incapacity, Moment, Psychology, Until
from chaos_sheet.domain.wfrp.fight_effects import FightRule, Impairment, Injury

_MOMENTS: dict[str, str] = {
    Moment.EACH_TURN: "On each of his turns",
    Moment.END_OF_ROUND: "At the end of each round",
    Moment.HITS: "When he hits",
    Moment.WOUNDS: "When he wounds",
    Moment.KILLS: "When he kills",
    Moment.IS_MISSED: "When he is missed",
    Moment.IS_HIT: "When he is hit",
    Moment.IS_WOUNDED: "When he is wounded",
    Moment.MISSES: "When he misses",
    Moment.IS_SLAIN: "When he is slain",
    Moment.GOES_BERSERK: "When he goes berserk",
    Moment.CAST: "When this spell is cast",
}
_INCAPACITIES: dict[str, str] = {
    Incapacity.NONE: "Able to fight",
    Incapacity.NO_ATTACKS: "Able only to parry",
    Incapacity.NO_ACTION: "Unable to act",
    Incapacity.OUT: "Out of the fight",
}

FIGHT_NOTES: FieldNotes = {
    FightRule: {
        "on": Note("The moment in a fight at which it happens.", choices=_MOMENTS),
        "to": Note(
            "Whom it happens to.",
            "Happens to",
            choices={
                Affected.FOE: "His foe",
                Affected.FOES: "All who are fighting him",
                Affected.SELF: "Himself",
            },
        ),
        "test": Note("The one affected avoids it by passing this test.", "Avoided by a test of"),
        "wounds": Note("Wounds that are lost, whatever his Toughness and armour.", "W lost"),
        "modifier": Note("The modifier to the test that avoids it.", "To avoid it", rare=True),
        "chance": Note("It happens only on this or more on a D6.", rare=True),
        "dice": Note("How many D6 are rolled for that. The best counts.", "Best of", rare=True),
        "once": Note("It happens to each fighter at most once in a fight.", rare=True),
        "uses": Note("How often it can happen in one fight. If blank, any number.", rare=True),
        "cost": Note("The magic points that it costs him.", "Costs magic points", rare=True),
        "against": Note("It affects only those with one of these tags: daemon, undead.", rare=True),
        "attack": Note(
            "The name of the only attack that sets it off, or a word in that attack's notes.",
            "Only by the attack",
            rare=True,
        ),
        "strength": Note("It deals a hit of this Strength.", "A hit of Strength", rare=True),
        "heals": Note("Wounds that are regained.", rare=True),
        "even_if_slain": Note("The Wounds are regained even after death.", rare=True),
        "again": Note("The blow that missed is rolled once more.", rare=True),
        "summons": Note(
            "So many creatures join his side. They take the condition's name, armour and rounds.",
            rare=True,
        ),
        "profile": Note("The figures of those summoned: WS 33, S 3.", "Their profile", rare=True),
        "magical": Note("The blows of those summoned count as magical.", rare=True),
    },
    Injury: {
        "lasting": Note("It stays on his sheet when the fight is over."),
        "fatal": Note("He dies when its rounds run out.", "Kills when it ends", rare=True),
        "sudden_death": Note("His later criticals use the sudden-death chart.", rare=True),
        "wounds": Note("Wounds that he starts each fight without.", "W lacking", rare=True),
    },
    Impairment: {
        "name": Note("The name of the condition that it gives, such as Poisoned.", "Condition"),
        "rounds": Note("How long the condition lasts. If blank, for the rest of the fight."),
        "leaves": Note(
            "What the condition leaves him able to do. The helpless are hit without a roll.",
            "Leaves him",
            choices=_INCAPACITIES,
        ),
        "changes": Note("What is added to characteristics while it lasts: WS -10, S 1."),
        "until": Note(
            "What ends the condition early.",
            rare=True,
            choices={Until.WOUNDED: "He is wounded", Until.PASSES: "He passes the test"},
        ),
        "hit": Note("The modifier to his chance to hit while it lasts.", rare=True),
        "tests": Note("The modifier to all his tests, those to hit included.", rare=True),
        "damage": Note("What is added to his damage while it lasts.", rare=True),
        "armour": Note("Armour points that he gains while it lasts.", rare=True),
        "defence": Note("The modifier to his foes' chance to hit him.", rare=True),
        "bleed": Note("Wounds that he loses in each round that it lasts.", rare=True),
        "halves": Note("Characteristics that are halved while it lasts.", rare=True),
        "doubles": Note("Characteristics that are doubled while it lasts.", rare=True),
        "psychology": Note(
            "What it does to his mind, or to his foes'.",
            rare=True,
            choices={Psychology.IMMUNE: "Immune to psychology"},
        ),
    },
}
