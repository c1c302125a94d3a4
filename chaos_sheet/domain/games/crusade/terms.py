"""The game's constants: catalogue ids, fixed numbers and enumerations."""

from enum import StrEnum, auto

GAME = "crusade"
DICE = "crusade/dice"
POWERS = "crusade/powers"
CHAMPIONS = "crusade/champions"
TROOPS = "crusade/troops"
EQUIPMENT = "crusade/equipment"
MELEE = "crusade/melee"
PISTOLS = "crusade/pistols"
BASIC = "crusade/basic"
SPECIAL = "crusade/special"
HEAVY = "crusade/heavy"
GRENADES = "crusade/grenades"
VEHICLES = "crusade/vehicles"
VEHICLE_REWARDS = "crusade/vehicle-rewards"
MARKS = "crusade/marks"
REWARDS = "crusade/rewards"
BASES = "crusade/daemon-bases"
ADVANCES = "crusade/daemon-advances"
FLAWS = "crusade/daemon-flaws"
DAEMONS = "crusade/daemons"
CODES = "crusade/codes"
NAMES = "crusade/names"
GUNS = (PISTOLS, BASIC, SPECIAL, HEAVY)

DECAY = f"{MARKS}/decay"
DAEMONBLADE = f"{REWARDS}/daemonblade"
GRIM = f"{REWARDS}/grim"
JINX = f"{REWARDS}/jinx"
STRAIN = f"{REWARDS}/strain"
TRANSFUSION = f"{REWARDS}/transfusion"
DIRGE_CASTER = f"{VEHICLE_REWARDS}/dirge-caster"
UNDEAD = f"{ADVANCES}/undead"
INSANE = f"{FLAWS}/insane"
IGNORE_WOUNDS = (f"{MARKS}/frenzy", f"{ADVANCES}/bloodlust")
ON_A_TIE = (
    f"{MARKS}/agony",
    f"{MARKS}/plague",
    f"{ADVANCES}/plague",
    f"{ADVANCES}/stinger",
    f"{ADVANCES}/torment",
    DAEMONBLADE,
)
"""The rows that stun or wound when an attack is tied."""

STARTING_FAVOR = 20
STARTING_TRIBUTE = 10
HANDS = 2
MAX_HANDS_FREE_WEAPONS = 4
FLAW_DISCOUNT = 2
MASCOT_COST = 2
AMBUSH_COST = 5
POINTS_TO_KNOW_DAEMON = 13


class Stat(StrEnum):
    """A figure that an effect can add to."""

    MOVE = auto()
    ARMOUR = auto()
    HITS = auto()
    PSY = auto()
    HANDS = auto()
    ADVANCES = auto()
    SUMMONING = auto()
    RATIONS = auto()


class Scenario(StrEnum):
    """The kind of scenario that a game is, as far as it matters to the warband's milestones."""

    ORDINARY = "ordinary"
    RENEGADES = "renegades"
    RISE_OF_CULT = "rise-of-cult"

    @property
    def label(self) -> str:
        names = {self.RENEGADES: "Renegades", self.RISE_OF_CULT: "Rise of Cult"}
        return names.get(self, "Another scenario")


class Tag(StrEnum):
    """A tag on a catalogue entry that the rules look for."""

    MARINE = "marine"
    GUNNER = "gunner"
    NO_GUNS = "no-guns"
    TROOPS_ONLY = "troops-only"
    MARINES_ONLY = "marines-only"
    FOR_THE_BAND = "for-the-band"
    NEEDS_NO_ALIGNMENT = "ungated"
    MOUNT = "mount"
    MASCOT = "mascot"
    RIDDEN = "ridden"
    REROLL = "reroll"
    PSY_BLADE = "psy-blade"
    PSY_SHOTS = "psy-shots"
    EARNS_PIPS = "earns-pips"
    PIPS_FROM_PAIN = "pips-from-pain"
    REROLLS_PIPS = "rerolls-pips"
    HEAVY_IF_BULKY = "heavy-if-bulky"
    REWARDED = "rewarded"
    HOST = "host"
