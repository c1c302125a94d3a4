"""The rulebook: the function that carries out each effect and each named procedure."""

from chaos_sheet.domain.games.champions import effects as fx
from chaos_sheet.domain.games.champions.enums import Named
from chaos_sheet.domain.games.champions.rules import (
    aftermath,
    apply_effects,
    battles,
    companions,
    fates,
    magic,
    mutations,
    recruits,
    retinue,
    rewards,
    weapons,
)
from chaos_sheet.domain.games.champions.rules.writer import Rulebook
from chaos_sheet.domain.wfrp import effects as wfrp_fx

RULEBOOK = Rulebook(
    effects={
        wfrp_fx.Add: apply_effects.add,
        wfrp_fx.Multiply: apply_effects.multiply,
        wfrp_fx.Set: apply_effects.set_to,
        wfrp_fx.AtLeast: apply_effects.at_least,
        fx.Crossbreed: apply_effects.crossbreed,
        fx.Measure: apply_effects.measure,
        fx.RollOn: apply_effects.roll_on,
        fx.ChooseFrom: apply_effects.choose_from,
        fx.Grant: apply_effects.grant,
        wfrp_fx.LoseRule: mutations.lose_rule,
        fx.Follower: recruits.follower,
        fx.Skirmish: battles.skirmish,
        fx.RunProcedure: apply_effects.run_procedure,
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
