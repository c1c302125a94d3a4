"""The ids of the game, of its catalogues, and of the rows that its rules look for."""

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
