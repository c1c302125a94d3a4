"""The definition of Champions of Chaos that the rest of the app uses."""

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Game, GameHistory, GameSheets
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.domain.games.champions import entries, table_ids
from chaos_sheet.domain.games.champions.adjustments import ADJUSTMENTS
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import new_day
from chaos_sheet.domain.games.champions.commands.retinue_changes import drop
from chaos_sheet.domain.games.champions.copying import copy_character
from chaos_sheet.domain.games.champions.effects import EFFECTS
from chaos_sheet.domain.games.champions.endless_recruiting import endless_recruiting
from chaos_sheet.domain.games.champions.field_notes import NOTES, STORY_NOTES
from chaos_sheet.domain.games.champions.house_rules import GAME, HouseRules
from chaos_sheet.domain.games.champions.rule_updates import update_rules
from chaos_sheet.domain.games.champions.sheets.appendices import appendices
from chaos_sheet.domain.games.champions.sheets.blanks import blanks
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.games.champions.sheets.export import PEOPLE_LIST, export, export_list
from chaos_sheet.domain.games.champions.sheets.fight_sheet import fight_sheet
from chaos_sheet.domain.games.champions.sheets.front_page import ChampionsFrontPage
from chaos_sheet.domain.games.champions.sheets.history import history
from chaos_sheet.domain.games.champions.sheets.step_summaries import searched_lines
from chaos_sheet.domain.games.champions.sheets.titles import listing
from chaos_sheet.domain.games.champions.slots import words_of
from chaos_sheet.domain.games.champions.steps import OPERATIONS
from chaos_sheet.domain.games.champions.story.tables import (
    STORY_TABLES,
    is_story_table,
    story_problems,
)
from chaos_sheet.domain.games.champions.story.telling import searched_story
from chaos_sheet.domain.games.champions.story.templates import in_general_words
from chaos_sheet.domain.games.champions.table_trials import Trial, next_roll, patrons
from chaos_sheet.domain.games.champions.telling.narrator import sentences
from chaos_sheet.domain.games.champions.wording import CAPTIONS, sentence
from chaos_sheet.domain.wfrp import entries as wfrp_entries
from chaos_sheet.domain.wfrp.enums import NOTHING, Kind, Tag
from chaos_sheet.domain.wfrp.fight.record import Fight
from chaos_sheet.engine.check import Problem
from chaos_sheet.engine.library import Library, Vocabulary
from chaos_sheet.engine.tables import Row

_KINDS_ONLY_FROM_RULES = (Kind.MAGIC_LEVEL, Kind.PETTY_MAGIC, Kind.INJURY)
_KINDS_THAT_ROWS_GIVE = [kind for kind in Kind if kind not in _KINDS_ONLY_FROM_RULES]
_ENTRY_NOUNS = {
    table_ids.TRAITS: "trait",
    table_ids.BOONS: "boon",
    table_ids.SKILLS: "skill",
    table_ids.SPELLS: "spell",
    table_ids.TRAPPINGS: "trapping",
    table_ids.CREATURES: "creature",
    table_ids.NAMES: "set of names",
}


class ChampionsTables(GameTables):
    vocabulary = Vocabulary(
        effects=EFFECTS,
        entry_types={
            table_ids.GODS: entries.God,
            table_ids.RACES: wfrp_entries.Creature,
            table_ids.CREATURES: wfrp_entries.Creature,
            table_ids.CAREERS: wfrp_entries.Career,
            table_ids.SKILLS: wfrp_entries.Skill,
            table_ids.SPELLS: wfrp_entries.Spell,
            table_ids.NAMES: entries.Names,
            table_ids.WIZARD_LEVELS: wfrp_entries.WizardLevel,
        },
        gives=(*_KINDS_THAT_ROWS_GIVE, NOTHING),
        usually_gives={
            table_ids.REWARDS: "gift",
            f"{table_ids.GIFTS_PREFIX}*": "gift",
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
            STORY_TABLES: NOTHING,
        },
        tags=tuple(Tag),
        tables_with_needs=STORY_TABLES,
    )
    adjustments = ADJUSTMENTS
    captions = CAPTIONS
    field_notes = NOTES
    notes_with_needs = STORY_NOTES
    entry_nouns = _ENTRY_NOUNS
    sentence = staticmethod(sentence)
    variants = staticmethod(patrons)
    next_roll = staticmethod(next_roll)
    trial = staticmethod(Trial)

    def problems(self, library: Library, /) -> list[Problem]:
        return [*endless_recruiting(library), *story_problems(library)]

    def template(self, row: Row, /) -> str | None:
        return in_general_words(words_of(row)) if is_story_table(row.home) else None


class ChampionsSheets(GameSheets):
    listing = staticmethod(listing)
    sheet = staticmethod(describe)
    export = staticmethod(export)
    other_export_lists = (PEOPLE_LIST,)
    export_list = staticmethod(export_list)
    fight_sheet = staticmethod(fight_sheet)
    blanks = staticmethod(blanks)
    appendices = staticmethod(appendices)
    front_page = ChampionsFrontPage()


class ChampionsHistory(GameHistory):
    items = staticmethod(history)
    sentences = staticmethod(sentences)
    copy = staticmethod(copy_character)
    update_rules = staticmethod(update_rules)
    new_day = staticmethod(new_day)
    drop = staticmethod(drop)

    def searched_lines(self, campaign: Campaign, character: ChaosCharacter, /) -> list[str]:
        return [*searched_lines(character), *searched_story(campaign, character)]


CHAMPIONS = Game(
    id=GAME,
    subject=ChaosCharacter,
    operations=OPERATIONS,
    house_rules=HouseRules,
    in_play=Fight,
    tables=ChampionsTables(),
    sheets=ChampionsSheets(),
    history=ChampionsHistory(),
)
