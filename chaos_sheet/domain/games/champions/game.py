"""How Champions of Chaos joins the app."""

from typing import get_args

from chaos_sheet.domain.game import Game
from chaos_sheet.domain.games.champions import entries, table_ids
from chaos_sheet.domain.games.champions.adjustments import ADJUSTMENTS
from chaos_sheet.domain.games.champions.character import Character
from chaos_sheet.domain.games.champions.commands.career import new_day
from chaos_sheet.domain.games.champions.commands.retinue_changes import drop
from chaos_sheet.domain.games.champions.copying import copy_character
from chaos_sheet.domain.games.champions.effects import EFFECTS
from chaos_sheet.domain.games.champions.endless_recruiting import endless_recruiting
from chaos_sheet.domain.games.champions.enums import NOTHING, Kind, Tag
from chaos_sheet.domain.games.champions.house_rules import GAME, HouseRules
from chaos_sheet.domain.games.champions.new_god import Trial, onward, patrons
from chaos_sheet.domain.games.champions.rule_updates import update_rules
from chaos_sheet.domain.games.champions.sheets.appendices import appendices
from chaos_sheet.domain.games.champions.sheets.blanks import blanks
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.games.champions.sheets.export import export
from chaos_sheet.domain.games.champions.sheets.history import history
from chaos_sheet.domain.games.champions.sheets.step_summaries import step_summaries, words
from chaos_sheet.domain.games.champions.sheets.titles import listing
from chaos_sheet.domain.games.champions.steps import Operation
from chaos_sheet.domain.games.champions.wording import CAPTIONS, sentence
from chaos_sheet.engine.library import Vocabulary

CHAMPIONS = Game(
    id=GAME,
    main_tables=(table_ids.REWARDS, table_ids.ATTRIBUTES, table_ids.RETINUE, table_ids.MAGIC_ITEMS),
    name="Champions of Chaos",
    vocabulary=Vocabulary(
        effects=EFFECTS,
        entry_types={
            table_ids.GODS: entries.God,
            table_ids.RACES: entries.Creature,
            table_ids.CREATURES: entries.Creature,
            table_ids.CAREERS: entries.Career,
            table_ids.SKILLS: entries.Skill,
            table_ids.SPELLS: entries.Spell,
            table_ids.NAMES: entries.Names,
            table_ids.WIZARD_LEVELS: entries.WizardLevel,
        },
        gives=(*(kind for kind in Kind if kind is not Kind.MAGIC_LEVEL), NOTHING),
        usually_gives={
            table_ids.REWARDS: "gift",
            "champions/gifts-*": "gift",
            table_ids.ATTRIBUTES: "attribute",
            table_ids.MAGIC_ITEMS: "item",
            table_ids.SKILLS: "skill",
            table_ids.SPELLS: "spell",
            table_ids.TRAPPINGS: "trapping",
            table_ids.TRAITS: "trait",
            table_ids.RACES: "power",
            table_ids.CREATURES: "power",
            table_ids.CAREERS: NOTHING,
            "champions/retinue*": NOTHING,
            table_ids.FOLLOWER_REWARDS: NOTHING,
            table_ids.MEANWHILE: NOTHING,
            table_ids.SPAWN_STOCK: NOTHING,
        },
        tags=tuple(Tag),
    ),
    subject=Character,
    operations=get_args(Operation),
    listing=listing,
    sheet=describe,
    blanks=blanks,
    appendices=appendices,
    history=history,
    export=export,
    house_rules=HouseRules,
    step_summaries=step_summaries,
    words=words,
    drop=drop,
    new_day=new_day,
    copy=copy_character,
    sentence=sentence,
    captions=CAPTIONS,
    adjustments=ADJUSTMENTS,
    check_tables=endless_recruiting,
    variants=patrons,
    onward=onward,
    trial=Trial,
    update_rules=update_rules,
)
