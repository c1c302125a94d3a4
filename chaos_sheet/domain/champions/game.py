"""How Champions of Chaos joins the app."""

from typing import get_args

from chaos_sheet.domain.champions import entries, homes
from chaos_sheet.domain.champions.adjustments import ADJUSTMENTS
from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.copying import copy_character
from chaos_sheet.domain.champions.effects import EFFECTS
from chaos_sheet.domain.champions.endless_recruiting import endless_recruiting
from chaos_sheet.domain.champions.house_rules import GAME, HouseRules
from chaos_sheet.domain.champions.muster import drop
from chaos_sheet.domain.champions.plays import new_day
from chaos_sheet.domain.champions.sheets.appendices import appendices
from chaos_sheet.domain.champions.sheets.blanks import blanks
from chaos_sheet.domain.champions.sheets.describe import describe
from chaos_sheet.domain.champions.sheets.export import export
from chaos_sheet.domain.champions.sheets.happenings import happenings, words
from chaos_sheet.domain.champions.sheets.history import history
from chaos_sheet.domain.champions.sheets.titles import listing
from chaos_sheet.domain.champions.steps import Operation
from chaos_sheet.domain.champions.terms import NOTHING, Kind, Tag
from chaos_sheet.domain.champions.updating import update_rules
from chaos_sheet.domain.champions.wording import CAPTIONS, sentence
from chaos_sheet.domain.champions.workbench import Trial, onward, patrons
from chaos_sheet.domain.game import Game
from chaos_sheet.engine.library import Vocabulary

CHAMPIONS = Game(
    id=GAME,
    main_tables=(homes.REWARDS, homes.ATTRIBUTES, homes.RETINUE, homes.MAGIC_ITEMS),
    name="Champions of Chaos",
    vocabulary=Vocabulary(
        effects=EFFECTS,
        entry_types={
            homes.GODS: entries.God,
            homes.RACES: entries.Creature,
            homes.CREATURES: entries.Creature,
            homes.CAREERS: entries.Career,
            homes.SKILLS: entries.Skill,
            homes.SPELLS: entries.Spell,
            homes.NAMES: entries.Names,
            homes.WIZARD_LEVELS: entries.WizardLevel,
        },
        gives=(*(kind for kind in Kind if kind is not Kind.MAGIC_LEVEL), NOTHING),
        usually_gives={
            homes.REWARDS: "gift",
            "champions/gifts-*": "gift",
            homes.ATTRIBUTES: "attribute",
            homes.MAGIC_ITEMS: "item",
            homes.SKILLS: "skill",
            homes.SPELLS: "spell",
            homes.TRAPPINGS: "trapping",
            homes.TRAITS: "trait",
            homes.RACES: "power",
            homes.CREATURES: "power",
            homes.CAREERS: NOTHING,
            "champions/retinue*": NOTHING,
            homes.FOLLOWER_REWARDS: NOTHING,
            homes.MEANWHILE: NOTHING,
            homes.SPAWN_STOCK: NOTHING,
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
    happenings=happenings,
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
