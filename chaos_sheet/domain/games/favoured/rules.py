"""The scenario's rules: one short play for each thing that happens."""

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
    Clash,
    Hero,
    HeroFate,
    Series,
    SeriesWriter,
)
from chaos_sheet.domain.games.favoured.woods import count_wounds, receive, roll_on
from chaos_sheet.domain.games.warbands import terms
from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Unit
from chaos_sheet.domain.games.warbands.rolling import character_name
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, ask, roll_dice
from chaos_sheet.engine.requests import AskText, Seed
from chaos_sheet.engine.tables import RuleError

DRAW = 100
MINOR = 500
"""The widest margins of each."""
_LOST_ON = 2


@frozen
class NewSeries:
    names: tuple[str, str]
    woods: int = FEWEST_WOODS

    def __call__(self, draft: Draft) -> Procedure[str]:
        seed = yield from ask(Seed("Names"))
        body = draft.library.entry(fx.HERO, Unit)
        random = Random(seed)
        names = [each or character_name(draft.library, Band(), random) for each in self.names]
        name = " against ".join(names)
        id = subject_id(name, draft.base.sequence + 1)
        clash = Clash(heroes=tuple(Hero(name=each, body=body) for each in names), woods=self.woods)
        writer = SeriesWriter(
            draft, Series(id=id, name=name, seed=seed, aid=_aid(draft.library)), clash
        )
        writer.begin("Game 1")
        writer.note(f"Among {self.woods} woods.")
        return id


@frozen
class Deed:
    """Something that one side does while the game is on."""

    id: str
    side: int

    @property
    def verb(self) -> str:
        raise NotImplementedError

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = SeriesWriter.of(draft, self.id)
        if writer.clash.outcome:
            raise RuleError("This game is over.")
        writer.begin(f"Turn {writer.clash.turn}: {writer.clash.heroes[self.side].name} {self.verb}")
        yield from self.write(writer) or ()
        return self.id

    def write(self, writer: SeriesWriter) -> Procedure[None] | None:
        raise NotImplementedError


@frozen
class Search(Deed):
    wood: int

    @property
    def verb(self) -> str:
        return f"searches wood {self.wood}"

    def write(self, writer: SeriesWriter) -> Procedure[None]:
        if reason := against_searching(writer.clash, self.side, self.wood):
            raise RuleError(reason)
        writer.clash = evolve(writer.clash, searched=(*writer.clash.searched, self.wood))
        yield from receive(writer, self.side, (yield from roll_on(writer, fx.SEARCH)))


@frozen
class WinChallenge(Deed):
    verb = "beats a unit champion"

    def write(self, writer: SeriesWriter) -> Procedure[None]:
        yield from count_wounds(writer, self.side, [1, 2, 3, 0])
        yield from roll_eye(writer, self.side)


@frozen
class CountWounds(Deed):
    total: int
    verb = "fights"

    def write(self, writer: SeriesWriter) -> None:
        writer.revise(self.side, wounds_caused=self.total)
        writer.note(f"Wounds caused: {self.total}.")


@frozen
class CountPoints(Deed):
    total: int
    verb = "counts up"

    def write(self, writer: SeriesWriter) -> None:
        writer.revise(self.side, points=self.total)
        writer.note(f"Usual victory points: {self.total}.")


@frozen
class UseReroll(Deed):
    verb = "uses a re-roll"

    def write(self, writer: SeriesWriter) -> None:
        writer.revise(self.side, rerolls=max(0, writer.clash.heroes[self.side].rerolls - 1))


@frozen
class Fall(Deed):
    verb = "is slain"

    def write(self, writer: SeriesWriter) -> None:
        writer.revise(self.side, slain=True)
        writer.note("That ends the game.")


@frozen
class NextTurn:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = SeriesWriter.of(draft, self.id)
        if writer.clash.turn == TURNS:
            raise RuleError(f"A game has {TURNS} turns.")
        writer.clash = evolve(writer.clash, turn=writer.clash.turn + 1)
        writer.begin(f"Turn {writer.clash.turn}")
        return self.id


@frozen
class Score:
    id: str
    points: tuple[int, int]
    """The ordinary victory points."""
    place: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = SeriesWriter.of(draft, self.id)
        clash = writer.clash
        scores = totals(clash, self.points)
        margin = abs(scores[0] - scores[1])
        victor = int(scores[1] > scores[0])
        sides = tuple(
            Side(h.name, won=margin > DRAW and n == victor) for n, h in enumerate(clash.heroes)
        )
        text = outcome(clash, self.points)
        record = ChronicleEntry(
            seq=draft.next_seq(),
            day=draft.base.day,
            place=self.place,
            text=text,
            about=(self.id,),
            sides=sides,
        )
        draft.add_record(record)
        writer.begin(f"Game {clash.number} is scored", record.seq)
        writer.note(text)
        for side, points in enumerate(self.points):
            writer.revise(side, points=points, rerolls=0)
        if margin > MINOR:
            writer.revise(1 - victor, fate=HeroFate.SPAWN)
            yield from roll_eye(writer, victor, adjustable=True)
        elif margin > DRAW:
            yield from _forfeit(writer, 1 - victor)
        writer.clash = evolve(writer.clash, outcome=text)
        return self.id


@frozen
class NextGame:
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
                name = (yield from ask(AskText(f"Who takes {hero.name}'s place?", "heir"))).strip()
                heir = Hero(
                    name=name or f"{hero.name}'s heir", body=draft.library.entry(fx.HERO, Unit)
                )
                writer.note(f"{heir.name} takes the place of {hero.name}.")
            heroes.append(
                heir if hero.fate else evolve(hero, wounds_caused=0, points=0, slain=False)
            )
        if writer.subject.name == " against ".join(hero.name for hero in last.heroes):
            writer.subject = evolve(writer.subject, name=" against ".join(h.name for h in heroes))
        writer.clash = Clash(heroes=tuple(heroes), number=last.number + 1, woods=self.woods)
        return self.id


def against_searching(clash: Clash, side: int, wood: int) -> str:
    hero = clash.heroes[side]
    if clash.must_end or clash.outcome:
        return "The game is over."
    if wood in clash.searched or not 1 <= wood <= clash.woods:
        return f"Wood {wood} has been searched."
    full = hero.item_points(clash.number) >= MOST_ITEM_POINTS
    return f"{hero.name} has {MOST_ITEM_POINTS} points of items, and must join the battle." * full


def totals(clash: Clash, points: tuple[int, int]) -> list[int]:
    return [own + hero.bonus(clash.number) for own, hero in zip(points, clash.heroes, strict=True)]


def outcome(clash: Clash, points: tuple[int, int]) -> str:
    (low, loser), (high, victor) = sorted(
        zip(totals(clash, points), (h.name for h in clash.heroes), strict=True)
    )
    if high - low <= DRAW:
        return f"A draw, {high} to {low}. Both keep all that they gained."
    if high - low <= MINOR:
        return f"{victor} wins, {high} to {low}. {loser} rolls to keep this game's rewards."
    return f"{victor} triumphs, {high} to {low}, and rolls on the Eye. {loser} becomes Spawn."


def _forfeit(writer: SeriesWriter, side: int) -> Procedure[None]:
    hero = writer.clash.heroes[side]
    kept = []
    for reward in hero.rewards:
        prompt = f"{hero.name} loses {reward.rule.name} on 1-{_LOST_ON}"
        is_new = reward.game == writer.clash.number
        if is_new and (yield from roll_dice(D6, prompt, "forfeit", writer.throws)) <= _LOST_ON:
            writer.note(f"{hero.name} loses {reward.rule.name}.")
        else:
            kept.append(reward)
    writer.revise(side, rewards=tuple(kept))


def _aid(library: Library) -> Aid:
    guardians = tuple(library.table(fx.GUARDIANS).entries)
    refs = dict.fromkeys(
        e.ref for row in guardians for e in row.effects if isinstance(e, fx.Guardian)
    )
    return Aid(
        guardians=guardians,
        creatures=tuple(library.entry(ref, Beast) for ref in refs),
        loot=tuple(library.table(fx.LOOT).entries),
        items=tuple(library.entries(fx.ITEMS, Item)),
        eye=tuple(library.table(terms.EYE).entries),
    )
