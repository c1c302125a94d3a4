"""The rulebook: the function that carries out each effect and each named procedure."""

from chaos_sheet.domain.games.champions import effects as fx
from chaos_sheet.domain.games.champions.enums import ProcedureName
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
        ProcedureName.DAEMON_WEAPON: weapons.daemon_weapon,
        ProcedureName.STEED: companions.steed,
        ProcedureName.HOUNDS: companions.hounds,
        ProcedureName.SPAWN_PACK: companions.spawn_pack,
        ProcedureName.SHARE_FRENZY: companions.share_frenzy,
        ProcedureName.GIFT_OF_THE_GODS: rewards.gift_of_the_gods,
        ProcedureName.CHAOS_REWARD: rewards.chaos_reward,
        ProcedureName.EYE_OF_GOD: rewards.eye_of_god,
        ProcedureName.PATRONS_FAVOUR: rewards.patrons_favour,
        ProcedureName.MAGIC_LEVEL: magic.magic_level,
        ProcedureName.LOSE_MAGIC_LEVEL: magic.lose_magic_level,
        ProcedureName.BECOME_SPAWN: fates.become_spawn,
        ProcedureName.INVENT_ATTRIBUTE: mutations.invent_attribute,
        ProcedureName.CHANGE_GAIT: mutations.change_gait,
        ProcedureName.DUPLICATE: mutations.duplicate,
        ProcedureName.RECKONING: mutations.reckoning,
        ProcedureName.CHANGE_ATTRIBUTES: mutations.change_attributes,
        ProcedureName.DAEMONIC_NAME: mutations.daemonic_name,
        ProcedureName.RETINUE_ROLL: retinue.retinue_roll,
        ProcedureName.FOLLOWER_REWARDS: retinue.follower_rewards,
        ProcedureName.SPECIAL_REWARD: rewards.special_reward,
    },
    aftermath=aftermath.aftermath,
)
