"""The scenario's rules: one short play for each thing that happens."""

from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.asking import Offer, choose
from chaos_sheet.domain.campaign import Record, Side
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.favoured import effects as fx
from chaos_sheet.domain.favoured.series import (
    FEWEST_WOODS,
    MOST_ITEM_POINTS,
    TURNS,
    Aid,
    Clash,
    Find,
    Hero,
    Reward,
    Scorer,
    Series,
)
from chaos_sheet.domain.journal import subject_id
from chaos_sheet.domain.warbands import terms
from chaos_sheet.domain.warbands.band import Band
from chaos_sheet.domain.warbands.effects import RunProcedure
from chaos_sheet.domain.warbands.entries import Beast, Item, Unit
from chaos_sheet.domain.warbands.model import Advance
from chaos_sheet.domain.warbands.rolling import character_name
from chaos_sheet.domain.warbands.rules import fates
from chaos_sheet.domain.warbands.rules.advancement import bettered
from chaos_sheet.domain.warbands.terms import Named, Stat
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, ask, roll_dice, roll_table
from chaos_sheet.engine.requests import AskText, RollTable, Seed
from chaos_sheet.engine.tables import Entry, Row, RuleError

DRAW, MINOR = 100, 500
"""The widest margins of each."""
_LOST_ON = 2
_SPAWN, _PRINCE = "Spawn", "Daemon Prince"


@frozen
class NewSeries:
    names: tuple[str, str]
    woods: int = FEWEST_WOODS

    def __call__(self, draft: Draft) -> Procedure[str]:
        seed, body = (yield from ask(Seed("Names"))), draft.library.entry(fx.HERO, Unit)
        random = Random(seed)
        names = [each or character_name(draft.library, Band(), random) for each in self.names]
        name = " against ".join(names)
        id = subject_id(name, draft.base.sequence + 1)
        clash = Clash(heroes=tuple(Hero(name=each, body=body) for each in names), woods=self.woods)
        scorer = Scorer(draft, Series(id=id, name=name, seed=seed, aid=_aid(draft.library)), clash)
        scorer.begin("Game 1")
        scorer.note(f"Among {self.woods} woods.")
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
        scorer = Scorer.of(draft, self.id)
        if scorer.clash.outcome:
            raise RuleError("This game is over.")
        scorer.begin(f"Turn {scorer.clash.turn}: {scorer.clash.heroes[self.side].name} {self.verb}")
        yield from self.write(scorer) or ()
        return self.id

    def write(self, scorer: Scorer) -> Procedure[None] | None:
        raise NotImplementedError


@frozen
class Search(Deed):
    wood: int

    @property
    def verb(self) -> str:
        return f"searches wood {self.wood}"

    def write(self, scorer: Scorer) -> Procedure[None]:
        if reason := against_searching(scorer.clash, self.side, self.wood):
            raise RuleError(reason)
        scorer.clash = evolve(scorer.clash, searched=(*scorer.clash.searched, self.wood))
        yield from receive(scorer, self.side, (yield from _roll(scorer, fx.SEARCH)))


@frozen
class WinChallenge(Deed):
    verb = "beats a unit champion"

    def write(self, scorer: Scorer) -> Procedure[None]:
        yield from _count_wounds(scorer, self.side, [1, 0, 2, 3])
        yield from _eye(scorer, self.side)


@frozen
class CountWounds(Deed):
    total: int
    verb = "fights"

    def write(self, scorer: Scorer) -> None:
        scorer.revise(self.side, wounds_caused=self.total)
        scorer.note(f"Wounds caused: {self.total}.")


@frozen
class UseReroll(Deed):
    verb = "uses a re-roll"

    def write(self, scorer: Scorer) -> None:
        scorer.revise(self.side, rerolls=max(0, scorer.clash.heroes[self.side].rerolls - 1))


@frozen
class Fall(Deed):
    verb = "is slain"

    def write(self, scorer: Scorer) -> None:
        scorer.revise(self.side, slain=True)
        scorer.note("That ends the game.")


@frozen
class NextTurn:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        scorer = Scorer.of(draft, self.id)
        if scorer.clash.turn == TURNS:
            raise RuleError(f"A game has {TURNS} turns.")
        scorer.clash = evolve(scorer.clash, turn=scorer.clash.turn + 1)
        scorer.begin(f"Turn {scorer.clash.turn}")
        return self.id


@frozen
class Score:
    id: str
    points: tuple[int, int]
    """The ordinary victory points."""
    place: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        scorer = Scorer.of(draft, self.id)
        clash = scorer.clash
        scores = totals(clash, self.points)
        margin, victor = abs(scores[0] - scores[1]), int(scores[1] > scores[0])
        sides = tuple(
            Side(h.name, won=margin > DRAW and n == victor) for n, h in enumerate(clash.heroes)
        )
        text = outcome(clash, self.points)
        record = Record(
            seq=draft.next_seq(),
            day=draft.base.day,
            place=self.place,
            text=text,
            about=(self.id,),
            sides=sides,
        )
        draft.add_record(record)
        scorer.begin(f"Game {clash.number} is scored", record.seq)
        scorer.note(text)
        if margin > MINOR:
            _become(scorer, 1 - victor, _SPAWN)
            yield from _eye(scorer, victor, adjustable=True)
        elif margin > DRAW:
            yield from _forfeit(scorer, 1 - victor)
        scorer.clash = evolve(scorer.clash, outcome=text)
        return self.id


@frozen
class NextGame:
    id: str
    woods: int = FEWEST_WOODS

    def __call__(self, draft: Draft) -> Procedure[str]:
        scorer = Scorer.of(draft, self.id)
        last = scorer.clash
        scorer.subject = evolve(scorer.subject, aid=_aid(draft.library))
        scorer.begin(f"Game {last.number + 1}")
        heroes = []
        for hero in last.heroes:
            if hero.fate:
                name = (yield from ask(AskText(f"Who takes {hero.name}'s place?", "heir"))).strip()
                heir = Hero(
                    name=name or f"{hero.name}'s heir", body=draft.library.entry(fx.HERO, Unit)
                )
                scorer.note(f"{heir.name} takes the place of {hero.name}.")
            heroes.append(
                heir if hero.fate else evolve(hero, wounds_caused=0, rerolls=0, slain=False)
            )
        scorer.clash = Clash(heroes=tuple(heroes), number=last.number + 1, woods=self.woods)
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
        return f"{victor} wins, {high} to {low}. {loser} may lose this game's rewards."
    return f"{victor} triumphs, {high} to {low}, and rolls on the Eye. {loser} becomes Spawn."


def receive(scorer: Scorer, side: int, row: Entry) -> Procedure[bool]:
    """Whether he may go on to the loot."""
    scorer.gained.append(row)
    for effect in row.effects:
        match effect:
            case fx.Lair() if row.home not in (fx.GUARDIANS, fx.LOOT):
                if (yield from receive(scorer, side, (yield from _roll(scorer, fx.GUARDIANS)))):
                    yield from receive(scorer, side, (yield from _roll(scorer, fx.LOOT)))
            case fx.Guardian():
                if not (yield from _fight(scorer, side, effect)):
                    return False
            case fx.FindItem():
                _claim(scorer, side, scorer.library.entry(effect.ref, Item))
            case fx.AnyItem():
                items = (
                    i
                    for i in scorer.library.entries(fx.ITEMS, Item)
                    if not _against(scorer.clash, side, i)
                )
                offers: list[Offer[Item | None]] = [(each, each.name, each.text) for each in items]
                if item := (
                    yield from choose(
                        "Which item does he take?", "item", offers or [(None, "None")]
                    )
                ):
                    scorer.gained.append(item)
                    _claim(scorer, side, item)
            case fx.EyeRoll():
                yield from _eye(scorer, side)
    if any(
        not isinstance(e, fx.Lair | fx.Guardian | fx.FindItem | fx.AnyItem | fx.EyeRoll)
        for e in row.effects
    ):
        yield from _reward(scorer, side, row)
    return not scorer.clash.heroes[side].fate


def _roll(scorer: Scorer, id: str) -> Procedure[Row]:
    table = scorer.library.table(id)
    return roll_table(RollTable(table.name, table), scorer.throws)


def _fight(scorer: Scorer, side: int, guardian: fx.Guardian) -> Procedure[bool]:
    beast = scorer.library.entry(guardian.ref, Beast)
    wounds = beast.profile[Stat.W].high if Stat.W in beast.profile else 1
    line = " ".join(f"{stat} {value}" for stat, value in beast.profile.items())
    ends = ("He slays it", "It flees", "He flees", "He is slain")
    end = yield from choose(f"The {beast.name} ({line})", "fight", [(each, each) for each in ends])
    scorer.note(f"{end}.")
    yield from _count_wounds(scorer, side, [wounds] if end == ends[0] else list(range(wounds)))
    if end == ends[3]:
        scorer.revise(side, slain=True)
    if end in ends[:2] and guardian.champion:
        yield from _eye(scorer, side)
    return end in ends[:2]


def _count_wounds(scorer: Scorer, side: int, possible: list[int]) -> Procedure[None]:
    wounds = yield from choose(
        "How many wounds did he cause?", "wounds", [(n, str(n)) for n in possible]
    )
    scorer.revise(side, wounds_caused=scorer.clash.heroes[side].wounds_caused + wounds)


def _against(clash: Clash, side: int, item: Item) -> str:
    hero = clash.heroes[side]
    if any(find.item.id == item.id for find in hero.finds):
        return f"He has the {item.name} already."
    over = hero.item_points(clash.number) + item.points > MOST_ITEM_POINTS
    return f"The {item.name} would take him past {MOST_ITEM_POINTS} points, so he leaves it." * over


def _claim(scorer: Scorer, side: int, item: Item) -> None:
    clash = scorer.clash
    if reason := _against(clash, side, item):
        scorer.note(reason)
        return
    scorer.revise(side, finds=(*clash.heroes[side].finds, Find(item, clash.number)))
    if scorer.clash.heroes[side].item_points(clash.number) >= MOST_ITEM_POINTS:
        scorer.note("He can claim no more, and must join the nearest combat.")


def _eye(scorer: Scorer, side: int, adjustable: bool = False) -> Procedure[None]:
    hero, library = scorer.clash.heroes[side], scorer.library
    if hero.fate:
        return
    row: Entry = yield from _roll(scorer, terms.EYE)
    if adjustable:
        table, total = library.table(terms.EYE), scorer.throws[-1].value
        near = [
            (n, table.row_at(n)) for n in (total, total + 1, total - 1) if n in table.dice.totals
        ]
        row = yield from choose(
            "He may move it by 1", "adjust", [(r, f"{n}: {r.name}", r.text) for n, r in near]
        )
    named = {effect.name for effect in row.effects if isinstance(effect, RunProcedure)}
    # The text of a row with a procedure tells of the other game's changes to it.
    scorer.note(f"The Eye: {row.name}. {'' if named else row.text}".strip())
    if Named.REROLL in named:
        scorer.revise(side, rerolls=hero.rerolls + 1)
    elif not named & {Named.DAMNATION, Named.APOTHEOSIS}:
        yield from _reward(scorer, side, row)
    elif (yield from fates.passes_leadership(hero.model, scorer.throws)) is (
        Named.APOTHEOSIS in named
    ):
        _become(scorer, side, _PRINCE if Named.APOTHEOSIS in named else _SPAWN)
    else:
        lesser = fates.divine_greatness if Named.APOTHEOSIS in named else fates.stupidity
        scorer.gained.append(lesser(library))
        yield from _reward(scorer, side, scorer.gained[-1])


def _reward(scorer: Scorer, side: int, row: Entry) -> Procedure[None]:
    hero = scorer.clash.heroes[side]
    after = yield from bettered(hero.model, row, True, scorer.note)
    gains: tuple[Advance, ...] = after.advances[len(hero.model.advances) :]
    if gains:
        scorer.revise(side, rewards=(*hero.rewards, Reward(row, gains, scorer.clash.number)))


def _become(scorer: Scorer, side: int, fate: str) -> None:
    if not scorer.clash.heroes[side].fate:
        scorer.revise(side, fate=fate)
        scorer.note(f"{scorer.clash.heroes[side].name} is now {'a ' * (fate == _PRINCE)}{fate}.")


def _forfeit(scorer: Scorer, side: int) -> Procedure[None]:
    hero, kept = scorer.clash.heroes[side], []
    for reward in hero.rewards:
        prompt = f"{hero.name} loses {reward.rule.name} on 1-{_LOST_ON}"
        is_new = reward.game == scorer.clash.number
        if is_new and (yield from roll_dice(D6, prompt, "forfeit", scorer.throws)) <= _LOST_ON:
            scorer.note(f"{hero.name} loses {reward.rule.name}.")
        else:
            kept.append(reward)
    scorer.revise(side, rewards=tuple(kept))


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
