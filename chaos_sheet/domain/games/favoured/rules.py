"""The scenario's commands: one for each thing that can happen in a series."""

from collections.abc import Iterable
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import ChronicleEntry, Side
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.favoured import effects as fx
from chaos_sheet.domain.games.favoured.eye import roll_eye
from chaos_sheet.domain.games.favoured.series import (
    FEWEST_WOODS,
    MOST_ITEM_POINTS,
    TURNS,
    Aid,
    GameState,
    Hero,
    HeroFate,
    Series,
    SeriesWriter,
)
from chaos_sheet.domain.games.favoured.woods import receive, roll_on
from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Mark, Unit
from chaos_sheet.domain.games.warbands.rolling import character_name
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.words import count
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, ask, roll_dice
from chaos_sheet.engine.requests import AskText, Seed
from chaos_sheet.engine.tables import RuleError

DRAW = 100
"""The widest margin of victory points that is still a draw."""
MINOR = 500
"""The widest margin that is still a minor victory."""
_LOST_ON = 2


@frozen
class NewSeries:
    """A command that starts a series. A hero whose name is empty is given a random one."""

    names: tuple[str, str]
    woods: int = FEWEST_WOODS

    def __call__(self, draft: Draft) -> Procedure[str]:
        seed = yield from ask(Seed("Names"))
        body = draft.library.entry(fx.HERO, Unit)
        random = Random(seed)
        heroes = [Hero(name=name, body=body) for name in self.names]
        for side, hero in enumerate(heroes):
            if not hero.name:
                both = Band(models=tuple(rival.model for rival in heroes))
                heroes[side] = evolve(hero, name=character_name(draft.library, both, random))
        title = _default_title(heroes)
        id = subject_id(title, draft.base.sequence + 1)
        clash = GameState(heroes=tuple(heroes), woods=self.woods)
        series = Series(id=id, name=title, seed=seed, aid=_aid(draft.library))
        writer = SeriesWriter(draft, series, clash)
        writer.begin("Game 1")
        writer.note(f"Among {self.woods} woods.")
        return id


@frozen
class HeroCommand:
    """The base of the commands for what one side does while the game is on."""

    id: str
    side: int

    @property
    def verb(self) -> str:
        """Returns the words that follow the hero's name in the step's title."""
        raise NotImplementedError

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = SeriesWriter.of(draft, self.id)
        if reason := why_not_play(writer.clash):
            raise RuleError(reason)
        hero = writer.clash.heroes[self.side]
        writer.begin(f"Turn {writer.clash.turn}: {hero.name} {self.verb}")
        procedure = self.write(writer)
        if procedure is not None:
            yield from procedure
        return self.id

    def write(self, writer: SeriesWriter) -> Procedure[None] | None:
        """Makes the changes. It is a procedure only if it has to roll or ask."""
        raise NotImplementedError


@frozen
class Search(HeroCommand):
    wood: int

    @property
    def verb(self) -> str:
        return f"searches wood {self.wood}"

    def write(self, writer: SeriesWriter) -> Procedure[None]:
        if reason := why_not_search(writer.clash, self.side, self.wood):
            raise RuleError(reason)
        writer.clash = evolve(writer.clash, searched=(*writer.clash.searched, self.wood))
        row = yield from roll_on(writer, fx.SEARCH)
        yield from receive(writer, self.side, row)


@frozen
class WinChallenge(HeroCommand):
    wounds: int = 1
    """The unsaved wounds that he caused."""
    verb = "beats a unit champion"

    def write(self, writer: SeriesWriter) -> Procedure[None]:
        total = writer.clash.heroes[self.side].wounds_caused + self.wounds
        writer.revise(self.side, wounds_caused=total)
        if self.wounds:
            writer.note(f"That brings his wounds caused to {total}.")
        yield from roll_eye(writer, self.side)


@frozen
class CountWounds(HeroCommand):
    total: int
    verb = "fights"

    def write(self, writer: SeriesWriter) -> None:
        writer.revise(self.side, wounds_caused=self.total)
        writer.note(f"Wounds caused: {self.total}.")


@frozen
class SetWoundsLeft(HeroCommand):
    left: int

    @property
    def verb(self) -> str:
        return f"has {count(self.left, 'wound')} left" if self.left else "is slain"

    def write(self, writer: SeriesWriter) -> None:
        lost = max(0, writer.clash.heroes[self.side].wounds - self.left)
        writer.revise(self.side, wounds_lost=lost, slain=not self.left)
        if not self.left:
            writer.note("That ends the game.")


@frozen
class SetMark(HeroCommand):
    mark: Mark | None

    @property
    def verb(self) -> str:
        return f"bears the Mark of {self.mark.name}" if self.mark else "bears no mark"

    def write(self, writer: SeriesWriter) -> None:
        writer.revise(self.side, mark=self.mark)


@frozen
class CountPoints(HeroCommand):
    total: int
    verb = "counts up"

    def write(self, writer: SeriesWriter) -> None:
        writer.revise(self.side, points=self.total)
        writer.note(f"Usual victory points: {self.total}.")


@frozen
class UseReroll(HeroCommand):
    verb = "uses a re-roll"

    def write(self, writer: SeriesWriter) -> None:
        writer.revise(self.side, rerolls=max(0, writer.clash.heroes[self.side].rerolls - 1))


@frozen
class NextTurn:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = SeriesWriter.of(draft, self.id)
        if reason := why_not_next_turn(writer.clash):
            raise RuleError(reason)
        writer.clash = evolve(writer.clash, turn=writer.clash.turn + 1)
        writer.begin(f"Turn {writer.clash.turn}")
        return self.id


@frozen
class Score:
    """A command that ends the game, records it, and applies what the margin brings."""

    id: str
    points: tuple[int, int]
    """Each side's usual victory points, without its hero's bonus."""
    place: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = SeriesWriter.of(draft, self.id)
        clash = writer.clash
        if reason := why_not_play(clash):
            raise RuleError(reason)
        scores = totals(clash, self.points)
        margin = abs(scores[0] - scores[1])
        victor = 1 if scores[1] > scores[0] else 0
        loser = 1 - victor
        sides = tuple(
            Side(hero.name, won=margin > DRAW and side == victor)
            for side, hero in enumerate(clash.heroes)
        )
        text = outcome(clash, self.points)
        record = ChronicleEntry(
            seq=draft.next_seq(),
            day=draft.base.day,
            place=self.place,
            text=f"Game {clash.number} ended {scores[victor]} to {scores[loser]}.",
            about=(self.id,),
            sides=sides,
        )
        draft.add_record(record)
        writer.begin(f"Game {clash.number} is scored", record.seq)
        writer.note(text)
        for side, points in enumerate(self.points):
            writer.revise(side, points=points, rerolls=0)
        if margin > MINOR:
            writer.revise(loser, fate=HeroFate.SPAWN)
            yield from roll_eye(writer, victor, adjustable=True)
        elif margin > DRAW:
            yield from _forfeit(writer, loser)
        writer.clash = evolve(writer.clash, outcome=text)
        return self.id


@frozen
class NextGame:
    """A command that starts the next game. An heir replaces a Spawn or a Daemon Prince."""

    id: str
    woods: int = FEWEST_WOODS

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = SeriesWriter.of(draft, self.id)
        last = writer.clash
        writer.subject = evolve(writer.subject, aid=_aid(draft.library))
        writer.begin(f"Game {last.number + 1}")
        heroes = []
        for hero in last.heroes:
            if hero.fate:
                answer = yield from ask(AskText(f"Who takes {hero.name}'s place?", "heir"))
                name = answer.strip() or f"{hero.name}'s heir"
                heroes.append(Hero(name=name, body=draft.library.entry(fx.HERO, Unit)))
                writer.note(f"{name} takes the place of {hero.name}.")
            else:
                heroes.append(_rested(hero))
        # A title that the user chose is kept.
        if writer.subject.name == _default_title(last.heroes):
            writer.subject = evolve(writer.subject, name=_default_title(heroes))
        writer.clash = GameState(heroes=tuple(heroes), number=last.number + 1, woods=self.woods)
        return self.id


def why_not_play(clash: GameState) -> str:
    """Returns the reason why nothing more may be recorded in this game now, or else ""."""
    if clash.outcome:
        return f"Game {clash.number} has been scored."
    if clash.challenge:
        return f"The fight with the {clash.challenge.guardian.name} must end first."
    return ""


def why_not_next_turn(clash: GameState) -> str:
    if reason := why_not_play(clash):
        return reason
    if clash.must_end:
        return "The game is over."
    return f"A game has {TURNS} turns." if clash.turn == TURNS else ""


def why_not_search(clash: GameState, side: int, wood: int) -> str:
    """Returns the reason why the hero may not search the wood, or else ""."""
    hero = clash.heroes[side]
    if reason := why_not_play(clash):
        return reason
    if clash.must_end:
        return "The game is over."
    if wood in clash.searched or not 1 <= wood <= clash.woods:
        return f"Wood {wood} has been searched."
    if hero.item_points(clash.number) >= MOST_ITEM_POINTS:
        return f"{hero.name} has {MOST_ITEM_POINTS} points of items, and must join the battle."
    return ""


def totals(clash: GameState, points: tuple[int, int]) -> list[int]:
    """Returns each side's score: its usual victory points plus its hero's bonus."""
    return [
        usual + hero.bonus(clash.number) for usual, hero in zip(points, clash.heroes, strict=True)
    ]


def outcome(clash: GameState, points: tuple[int, int]) -> str:
    """Returns the result of the game in words, given each side's usual victory points."""
    names = [hero.name for hero in clash.heroes]
    ranked = sorted(zip(totals(clash, points), names, strict=True))
    low, loser = ranked[0]
    high, victor = ranked[1]
    if high - low <= DRAW:
        return f"A draw, {high} to {low}. Both keep all that they gained."
    if high - low <= MINOR:
        return f"{victor} wins, {high} to {low}. {loser} rolls to keep this game's rewards."
    return f"{victor} triumphs, {high} to {low}, and rolls on the Eye. {loser} becomes Spawn."


def _rested(hero: Hero) -> Hero:
    return evolve(hero, wounds_lost=0, frenzy_lost=False, wounds_caused=0, points=0, slain=False)


def _default_title(heroes: Iterable[Hero]) -> str:
    return " against ".join(hero.name for hero in heroes)


def _forfeit(writer: SeriesWriter, side: int) -> Procedure[None]:
    """Rolls to see which of this game's rewards the loser keeps."""
    hero = writer.clash.heroes[side]
    kept = []
    for reward in hero.rewards:
        if reward.game == writer.clash.number:
            prompt = f"{hero.name} loses {reward.rule.name} on 1-{_LOST_ON}"
            die = yield from roll_dice(D6, prompt, "forfeit", writer.throws)
            if die <= _LOST_ON:
                writer.note(f"{hero.name} loses {reward.rule.name}.")
                continue
        kept.append(reward)
    writer.revise(side, rewards=tuple(kept))


def _aid(library: Library) -> Aid:
    guardians = tuple(library.table(fx.GUARDIANS).entries)
    refs = []
    for row in guardians:
        for effect in row.effects:
            if isinstance(effect, fx.Guardian) and effect.ref not in refs:
                refs.append(effect.ref)
    return Aid(
        guardians=guardians,
        creatures=tuple(library.entry(ref, Beast) for ref in refs),
        loot=tuple(library.table(fx.LOOT).entries),
        items=tuple(library.entries(fx.ITEMS, Item)),
        eye=tuple(library.table(table_ids.EYE).entries),
    )
