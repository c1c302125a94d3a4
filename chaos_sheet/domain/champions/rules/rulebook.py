"""Which rule carries out each effect and named procedure."""

from chaos_sheet.domain.champions import effects as fx
from chaos_sheet.domain.champions.rules import (
    aftermath,
    battles,
    companions,
    fates,
    magic,
    mutations,
    receiving,
    recruits,
    retinue,
    rewards,
    weapons,
)
from chaos_sheet.domain.champions.rules.scribe import Rulebook
from chaos_sheet.domain.champions.terms import Named

RULEBOOK = Rulebook(
    effects={
        fx.Add: receiving.add,
        fx.Multiply: receiving.multiply,
        fx.Set: receiving.set_to,
        fx.AtLeast: receiving.at_least,
        fx.Crossbreed: receiving.crossbreed,
        fx.Measure: receiving.measure,
        fx.RollOn: receiving.roll_on,
        fx.ChooseFrom: receiving.choose_from,
        fx.Grant: receiving.grant,
        fx.LoseRule: mutations.lose_rule,
        fx.Follower: recruits.follower,
        fx.Skirmish: battles.skirmish,
        fx.RunProcedure: receiving.run_procedure,
    },
    procedures={
        Named.DAEMON_WEAPON: weapons.daemon_weapon,
        Named.STEED: companions.steed,
        Named.HOUNDS: companions.hounds,
        Named.SPAWN_PACK: companions.spawn_pack,
        Named.SHARE_FRENZY: companions.share_frenzy,
        Named.GIFT_OF_THE_GODS: rewards.gift_of_the_gods,
        Named.CHAOS_REWARD: rewards.chaos_reward,
        Named.EYE_OF_GOD: rewards.eye_of_god,
        Named.PATRONS_FAVOUR: rewards.patrons_favour,
        Named.MAGIC_LEVEL: magic.magic_level,
        Named.LOSE_MAGIC_LEVEL: magic.lose_magic_level,
        Named.BECOME_SPAWN: fates.become_spawn,
        Named.INVENT_ATTRIBUTE: mutations.invent_attribute,
        Named.CHANGE_GAIT: mutations.change_gait,
        Named.DUPLICATE: mutations.duplicate,
        Named.RECKONING: mutations.reckoning,
        Named.CHANGE_ATTRIBUTES: mutations.change_attributes,
        Named.DAEMONIC_NAME: mutations.daemonic_name,
        Named.RETINUE_ROLL: retinue.retinue_roll,
        Named.FOLLOWER_REWARDS: retinue.follower_rewards,
        Named.SPECIAL_REWARD: rewards.special_reward,
    },
    aftermath=aftermath.aftermath,
)
