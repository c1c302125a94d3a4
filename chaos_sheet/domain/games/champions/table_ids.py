"""The ids of the tables and entries that the rules themselves call on."""

from chaos_sheet.domain.wfrp import table_ids as wfrp

REWARDS = "champions/rewards"
ATTRIBUTES = "champions/attributes"
GODS = wfrp.PATRONS
RACES = wfrp.RACES
CREATURES = wfrp.CREATURES
CAREERS = wfrp.CAREERS
SKILLS = wfrp.SKILLS
TRAPPINGS = wfrp.TRAPPINGS
TRAITS = wfrp.TRAITS
NAMES = "champions/names"
WIZARD_LEVELS = "champions/wizard-levels"
SPELLS = "champions/spells"
SPELL_SCHOOLS = "champions/spell-schools"
MAGIC_ITEMS = "champions/magic-items"
WEAPON_PROPERTIES = "champions/weapon-properties"
SPAWN_STOCK = "champions/spawn-stock"
RETINUE_CHECK = "champions/retinue-check"
RETINUE = "champions/retinue"
FOLLOWER_REWARDS = "champions/follower-rewards"
GIFTS_PREFIX = "champions/gifts-"
"""How the id of a table of gifts starts. The id of its god or its Daemon Prince follows."""
MEANWHILE = "champions/meanwhile"
BOONS = "champions/boons"
FATES = "champions/fates"
LIKENESSES = "champions/likenesses"
"""No file has this id. Its rows are made from a Daemon Prince's own sheet."""

UNIT_NAMES = f"{NAMES}/units"
HUMAN = f"{RACES}/human"
CHAOS_STEED = f"{CREATURES}/chaos-steed"
CHAOS_HOUND = f"{CREATURES}/chaos-hound"
APPRENTICE = f"{CAREERS}/wizards-apprentice"
FRENZY = wfrp.FRENZY
STUPIDITY = wfrp.STUPIDITY
FOUR_LEGGED = f"{TRAITS}/four-legged"
FOUR_LEGS = "champions/attribute-gait/four-legs"
TWO_LEGS = "champions/attribute-gait/two-legs"
FLIGHT = f"{TRAITS}/flight"
WILD = f"{TRAITS}/wild"
FUSED = f"{TRAITS}/fused-armour"
CHAOS_ARMOUR = f"{BOONS}/chaos-armour"
DAEMON_WEAPON = f"{BOONS}/daemon-weapon"
CHAOS_WEAPON = f"{BOONS}/chaos-weapon"
EYE_FAVOUR = f"{BOONS}/favour-of-the-eye"
WIZARDS_FAVOUR = f"{BOONS}/wizards-favour"
