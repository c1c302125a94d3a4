"""The editor's notes on the fields of this game's effects and entries."""

from chaos_sheet.domain.field_notes import FieldNotes, Note
from chaos_sheet.domain.games.champions import effects as fx
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.entries import Deed, God, Names
from chaos_sheet.domain.games.champions.enums import Role, Victim
from chaos_sheet.domain.games.champions.story.templates import Need, Slot
from chaos_sheet.domain.wfrp.enums import NOTHING, Kind, Tag
from chaos_sheet.domain.wfrp.field_notes import WFRP_NOTES
from chaos_sheet.domain.wfrp.fight_field_notes import FIGHT_NOTES
from chaos_sheet.engine.tables import Entry, Refers

_GIVES: dict[str, str] = {
    Kind.DETAIL: "A detail of what led to it",
    Kind.ATTRIBUTE: "A Chaos attribute",
    Kind.GIFT: "A Chaos gift",
    Kind.ITEM: "An item",
    Kind.FAMILIAR: "A familiar",
    Kind.TRAIT: "A trait",
    Kind.POWER: "A power",
    Kind.SKILL: "A skill",
    Kind.SPELL: "A spell",
    Kind.TRAPPING: "A trapping",
    NOTHING: "Nothing: only its effects",
}
_TAGS: dict[str, str] = {
    Tag.BINDING: "Binding: cannot be refused",
    Tag.SPARE: "Spare: a second one is kept for a follower",
    Tag.PORTABLE: "Portable: can be handed to a follower",
    Tag.PLAIN: "Plain: cards give only its name",
    Tag.PSYCHOLOGY: "Psychology: printed under that heading",
    Tag.COMBAT: "Combat: a skill that is forgotten last",
    Tag.SHIELD: "Shield: counts on top of a suit",
    Tag.NO_ARMOUR: "No armour: he cannot use mundane armour",
    Tag.NO_WEAPONS: "No weapons: he cannot hold any",
    Tag.ONE_HAND: "One hand: no two-handed weapons",
    Tag.NO_SPELLS: "No spells: he cannot cast",
    Tag.NO_GEAR: "No gear: he cannot use mundane trappings",
    Tag.VEIL: "Veil: hides his mutations",
    Tag.FACE: "Face: only the latest shows",
    Tag.BUILD: "Build: only the latest shows",
    Tag.SIZE: "Size: only the latest shows",
    Tag.HEAD: "Head: only the latest shows",
    Tag.EYES: "Eyes: only the latest shows",
    Tag.SKIN: "Skin: only the latest shows",
    Tag.SOLID: "Solid: hides skin and flesh",
    Tag.FLESH: "Flesh: hidden by a solid body",
    Tag.LEGS: "Legs: replaces earlier legs",
    Tag.ON_LEGS: "On legs: needs his own legs",
    Tag.NO_ARMS: "No arms: he loses what is on them",
    Tag.ON_ARMS: "On arms: needs arms",
    Tag.STRIDE: "Stride: only the latest shows",
    Tag.FEET: "Feet: only the latest shows",
    Tag.NO_FACE: "No face: hides what is on it",
    Tag.ON_FACE: "On face: needs a face",
    Tag.NO_HEAD: "No head: hides what is on it",
    Tag.ON_HEAD: "On head: needs a head",
    Tag.NO_BODY: "No body: hides his build, and what is on it",
    Tag.ON_BODY: "On body: needs a body",
    Tag.MUSCLE: "Muscle: not described beside a build",
    Tag.ARMS: "Arms: changes them all",
    Tag.COUNTED: "Counted: its effects cover a fight",
    Tag.PEACEFUL: "Peaceful: does nothing in a fight",
    Tag.DAEMON: "Daemon: its holder is one",
    Tag.UNDEAD: "Undead: its holder is one",
    Tag.DULL: "Dull: no weapons at Int 10 or less",
    Tag.LEATHER: "Leather: stops only light hits",
}
_ROLES: dict[str, str] = {
    Role.CHAMPION: "Champions, with rewards of their own",
    Role.FOLLOWER: "Followers",
    Role.MOUNT: "Mounts",
    Role.BEAST: "Beasts",
    Role.FAMILIAR: "Familiars",
    Role.WERE_FORM: "His were-form",
}
_VICTIMS: dict[str, str] = {
    Victim.ENEMY: "Any enemy",
    Victim.WIZARD: "A wizard",
    Victim.CHAMPION: "A champion",
    Victim.RIVAL: "A rival",
    Victim.ALLY: "An ally",
}

NOTES: FieldNotes = {
    **WFRP_NOTES,
    **FIGHT_NOTES,
    Entry: {
        "gives": Note(
            "Where it goes on the sheet. The Eye of God counts gifts and attributes.",
            choices=_GIVES,
            rare=True,
        ),
        "tags": Note("Labels that the rules act on.", rare=True, choices=_TAGS),
    },
    fx.Crossbreed: {"creature": Note("Each characteristic becomes the mean of his and its.")},
    fx.Measure: {
        "name": Note("What the figure is called on the sheet, such as Reach in yards."),
        "dice": Note("What is rolled for it."),
        "stat": Note("A characteristic to add to the roll, as it then stands.", "Plus"),
        "in_text": Note("The figure replaces these dice in the row's text.", rare=True),
    },
    fx.RollOn: {
        "table": Note("The table to roll on."),
        "times": Note("How many rolls are made."),
    },
    fx.ChooseFrom: {"table": Note("You pick a row of this table. Unattended, it is rolled.")},
    fx.Grant: {
        "rule": Note("The row or entry that he gains. Type a part of its name to find it."),
        "optional": Note("It is offered, and left out when nobody is asked."),
    },
    fx.Follower: {
        "creature": Note("What they are. They get a sheet of their own."),
        "count": Note("How many of them join him.", "How many"),
        "role": Note(
            "Their place in his warband.", "Join as", suggested=Role.FOLLOWER.value, choices=_ROLES
        ),
        "name": Note("What they are called, if not by the creature's name."),
        "kit": Note("What each of them has."),
        "attributes": Note("How many Chaos attributes they have.", rare=True),
        "optional": Note("They have those attributes only if you wish.", rare=True),
        "either": Note("Lists of things, from each of which they get one.", rare=True),
        "may_have": Note("Lists of things, from each of which they may have one.", rare=True),
        "magic": Note("Their level as wizards.", rare=True),
        "rewards": Note("For a champion: his rewards after the opening pair.", rare=True),
    },
    fx.Skirmish: {
        "won": Note("His side wins the battle."),
        "deeds": Note("How many of his god's deeds he does in it."),
        "casualties": Note("How many casualties his retinue suffers."),
        "taboo": Note("He breaks a taboo, and forfeits the battle's rewards."),
        "slain": Note("He dies in it."),
    },
    fx.RunProcedure: {"name": Note("One of the game's own rules.", "Rule")},
    God: {
        "text": Note("A line about him.", long=True),
        "number": Note("It gives his sigil its rays, and his packs their size.", "Sacred number"),
        "pack": Note("How many hounds or Spawn he gives at once."),
        "gifts": Note(
            "His own table, for a Gift of the Gods or a refused reward.",
            "Table of gifts",
            rows_give=Kind.GIFT.value,
        ),
        "riding_beast": Note("A steed that he gives is of this kind on a D6 roll of 6."),
        "hunting_beast": Note("It comes in place of a pack of hounds on a D6 roll of 6."),
        "spells": Note("His wizards learn these first, each at its level."),
        "names": Note("The parts from which his champions' names are made."),
        "abhors_magic": Note("For his champions, casting a spell breaks a taboo."),
        "deeds": Note("What earns rewards in a battle."),
        "taboos": Note("What forfeits a battle's rewards."),
        "mark": Note(
            "What each new champion of his gets, after a first attribute.", "Given at first"
        ),
        "first_attribute": Note("A new champion's first reward. If empty, one roll.", rare=True),
        "favour": Note(
            "The Eye's gift to one who began mundane. If empty, a magic level.", rare=True
        ),
        "prince": Note("What a champion gains on becoming his Daemon Prince.", rare=True),
    },
    Deed: {
        "name": Note("What must be done, such as: Kill a wizard."),
        "rewards": Note("How many rewards it earns. Fractions add up.", suggested=1),
        "victim": Note("Whom he must kill, so that a fight can see it done.", choices=_VICTIMS),
        "victory": Note("It is earned by surviving on the winning side.", rare=True),
        "only_if": Note("Something that you are asked to confirm.", rare=True),
        "victims_god": Note(
            "The victim must follow this god.",
            "Victim's god",
            rare=True,
            refers=Refers((table_ids.GODS,), by_id=True),
        ),
        "by_magic": Note("The victim must be killed by magic.", rare=True),
    },
    Names: {
        "starts": Note("First halves of names, with commas between: Brak, Gorr.", long=True),
        "ends": Note("Second halves of names, with commas between: ath, orm.", long=True),
        "epithets": Note("What may follow a name, with commas between: the Red.", long=True),
        "womens_ends": Note("Used for a woman in place of the ends.", rare=True, long=True),
    },
}

STORY_NOTES = {
    "text": Note(
        "One sentence, about a man. [This|That] gives one of the two, and dice are rolled. "
        f"It may name his {', '.join(f'{{{slot}}}' for slot in Slot)}.",
        long=True,
    ),
    "needs": Note(
        f"What must all be true of him, with commas between: {', '.join(Need)}, "
        "or an id, as in race:dwarf, career:noble or attribute:horns."
    ),
    "looks": Note("A story does not use it.", rare=True),
}
