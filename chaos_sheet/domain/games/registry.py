"""The games that the app knows. A new one is added here.

A game's code is imported when it is first asked for, so a campaign pays only for its own games.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.game import Game
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.engine.tables import Row

GENERAL = "general"
"""The folder, in a pack, of the tables that belong to no game."""


@frozen
class GameInfo:
    """What is known of a game without importing it."""

    id: str
    name: str
    load: Callable[[], Game]


@cache
def _champions() -> Game:
    from chaos_sheet.domain.games.champions.game import CHAMPIONS

    return CHAMPIONS


@cache
def _warbands() -> Game:
    from chaos_sheet.domain.games.warbands.game import WARBANDS

    return WARBANDS


@cache
def _favoured() -> Game:
    from chaos_sheet.domain.games.favoured.game import FAVOURED

    return FAVOURED


@cache
def _crusade() -> Game:
    from chaos_sheet.domain.games.crusade.game import CRUSADE

    return CRUSADE


@cache
def _citadel() -> Game:
    from chaos_sheet.domain.games.citadel.game import CITADEL

    return CITADEL


GAME_INFO = {
    info.id: info
    for info in (
        GameInfo("champions", "Champions of Chaos", _champions),
        GameInfo("warbands", "Chaos Warbands", _warbands),
        GameInfo("favoured", "Favoured of the Gods", _favoured),
        GameInfo("crusade", "Black Crusade", _crusade),
        GameInfo("citadel", "The Chaos Citadel", _citadel),
    )
}
MAIN_GAME = "champions"
TABLE_FOLDERS = (*GAME_INFO, GENERAL)
"""The folders that a pack may have. Each is the first part of its tables' ids."""
_GENERAL_TABLES = GameTables()


class _Games(Mapping[str, Game]):
    """The games by id. Iterating over the keys imports nothing; over the values, every game."""

    def __getitem__(self, id: str) -> Game:
        return GAME_INFO[id].load()

    def __contains__(self, id: object) -> bool:
        return id in GAME_INFO

    def __iter__(self) -> Iterator[str]:
        return iter(GAME_INFO)

    def __len__(self) -> int:
        return len(GAME_INFO)


GAMES: Mapping[str, Game] = _Games()


def game_of(subject: Subject) -> Game:
    return GAMES[subject.game]


def games_in(campaign: Campaign) -> list[str]:
    """Returns the ids of the games that have a sheet in the campaign, in their usual order."""
    return [id for id in GAME_INFO if id in campaign.subjects.games]


def tables_of(id: str) -> GameTables:
    """Returns the description of a folder's tables, given its name or any id within it."""
    folder = id.partition("/")[0]
    return _GENERAL_TABLES if folder == GENERAL else GAMES[folder].tables


def template_of(row: Row) -> str | None:
    """Returns a row's words for nobody in particular, if its game's table has slots."""
    return tables_of(row.home).template(row)
