"""The figures, scenarios and tags that the rules tell apart."""

from enum import StrEnum, auto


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
    BASE_MELEE = "base-melee"
    IGNORES_WOUNDS = "ignores-wounds"
    WOUNDED_NOT_KILLED = "wounded-not-killed"
    NEVER_KNOCKED_OUT = "never-knocked-out"
    HEALS_WHEN_A_TROOP_DIES = "heals-when-a-troop-dies"
    JAMS_ATTACKERS = "jams-attackers"
    WOUNDS_ITS_USER = "wounds-its-user"
    STUNS_ITS_USER = "stuns-its-user"
    MOVES_CONDITIONS = "moves-conditions"
    SPARES_THOSE_NEAR = "spares-those-near"
    STUN_REMINDER = "stun-reminder"
    REMINDER = "reminder"
