"""Make the campaigns in resources/examples by playing them with seeded dice.

.venv/bin/python packaging/make_example.py
"""

from random import Random
from typing import Any

from attrs import evolve

from chaos_sheet.bundled import RESOURCES, TABLES
from chaos_sheet.controllers.play.unattended import run_unattended, run_until_goal_met
from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Side
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import (
    Battle,
    NewChampion,
    OffScreenBattle,
    with_heirs,
)
from chaos_sheet.domain.games.champions.commands.edits import set_rivalry
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.rules.battles import Conduct
from chaos_sheet.domain.games.champions.rules.creation import Origin
from chaos_sheet.domain.games.citadel import turns
from chaos_sheet.domain.games.citadel.autoplay import PlayTurn
from chaos_sheet.domain.games.citadel.entries import ReadyHero
from chaos_sheet.domain.games.citadel.locations import locations
from chaos_sheet.domain.games.citadel.terms import ENCOUNTERS, HEROES
from chaos_sheet.domain.games.citadel.visit import Hero
from chaos_sheet.domain.games.crusade import fighting, market
from chaos_sheet.domain.games.crusade.allegiance import Align
from chaos_sheet.domain.games.crusade.band import Band
from chaos_sheet.domain.games.crusade.between_games import BeatAmbush, Milestones
from chaos_sheet.domain.games.crusade.between_games import SaveCrusadeRoster as CrusadeMuster
from chaos_sheet.domain.games.crusade.daemons import bestiary
from chaos_sheet.domain.games.crusade.entries import Power, Ware
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.summoning import Rite, Summon
from chaos_sheet.domain.games.crusade.terms import Scenario as CrusadeScenario
from chaos_sheet.domain.games.favoured import rules as favoured
from chaos_sheet.domain.games.warbands import terms
from chaos_sheet.domain.games.warbands.band import Warband
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.rolling import roll_recruits
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.rules import scoring
from chaos_sheet.domain.games.warbands.rules.enlisting import Enlist, RollWarband
from chaos_sheet.domain.games.warbands.rules.post_game import PostGame
from chaos_sheet.domain.games.warbands.rules.set_up import SetUp
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.engine.answerers import Script, Seeded
from chaos_sheet.engine.dice import Roll
from chaos_sheet.engine.library import Library
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.packs import read_pack

SEED = 67


class Story:
    def __init__(self) -> None:
        self.campaign = Campaign(name="The Troll Winter")
        self.library = Library([read_pack(TABLES)])
        self.random = Random(SEED)

    def enter(self, wish: NewChampion, known: str, secret: str, *tags: str) -> str:
        outcome = run_until_goal_met(wish, self.campaign, self.library, Seeded(self.random))
        champion = outcome.campaign.get(outcome.subject, ChaosCharacter)
        self.campaign = outcome.campaign.with_subjects(
            evolve(champion, public_notes=known, notes=secret, tags=tags)
        )
        return champion.id

    def play(self, command: Command, dice: dict[str, list[Any]]) -> None:
        answers = Script(dice, with_heirs(self.random))
        self.campaign = run_unattended(command, self.campaign, self.library, answers).campaign

    def write(self, text: str, *about: str) -> None:
        campaign = self.campaign
        seq = self.campaign.sequence + 1
        record = ChronicleEntry(seq=seq, day=campaign.day, text=text, about=about)
        self.campaign = evolve(campaign, sequence=seq, records=(*campaign.records, record))

    def losses(self, id: str, count: int) -> dict[str, int]:
        under = (self.campaign.get(each.id, ChaosCharacter) for each in self.campaign.under(id))
        units = [each for each in under if each.role is Role.FOLLOWER]
        return {each.id: count for each in units if each.state.count > count + 1}

    def fight(
        self,
        day: int,
        place: str,
        text: str,
        dice: dict[str, list[Any]],
        conduct: dict[str, Conduct],
    ) -> None:
        sides = [Side(f"Side {'AB'[n]}", (id,), c.won) for n, (id, c) in enumerate(conduct.items())]
        sides += [Side("The militia of Grauford", won=not sides[0].won)] if len(sides) == 1 else []
        self.play(
            Battle(day=day, place=place, text=text, sides=tuple(sides), conduct=conduct), dice
        )


def tell() -> Campaign:
    story = Story()
    story.write(
        "The snows come early, and the trolls come down with them. Grauford sends for help."
    )
    prince = story.enter(
        NewChampion(origin=Origin(god="khorne"), rewards=None, fate=Fate.DAEMON_PRINCE),
        "A name that the hill clans will not say aloud.",
        "Slide his history back one step for the mortal that he was.",
        "patron",
    )
    khorne = story.enter(
        NewChampion(origin=Origin(sponsor=prince, career="Smith"), rewards=4),
        "Shod horses in Grauford until the night that he burned the forge.",
        "Will not harm his sister, who still lives by the mill.",
        "grauford",
    )
    slaanesh = story.enter(
        NewChampion(origin=Origin(god="slaanesh", wizard_level=1), rewards=4),
        "Sends songs ahead of his warband.",
        "Has a spy on the town council.",
        "grauford",
        "wizard",
    )
    nurgle = story.enter(
        NewChampion(origin=Origin(god="nurgle"), rewards=4),
        "Fouled the wells at Eschen.",
        "",
        "marsh",
    )
    tzeentch = story.enter(
        NewChampion(origin=Origin(god="tzeentch"), rewards=3),
        "Was seen to fall at the barrow.",
        "",
        "marsh",
    )
    story.campaign = set_rivalry(story.campaign, khorne, slaanesh, arch_enemy=True)
    story.campaign = set_rivalry(story.campaign, nurgle, tzeentch, arch_enemy=False)
    story.fight(
        12,
        "Red Ford",
        "They met in the river at dusk.",
        {table_ids.REWARDS: [50]},
        {
            khorne: Conduct(
                won=True, deeds={"Kill an enemy": 1}, casualties=story.losses(khorne, 1)
            ),
            slaanesh: Conduct(
                deeds={"Kill an enemy with magic": 1}, casualties=story.losses(slaanesh, 2)
            ),
        },
    )
    story.fight(
        31,
        "the Old Barrow",
        "The fog did most of the killing.",
        {"whim": [80], "rising": [20], "withering": [2], table_ids.REWARDS: [60, 66]},
        {
            nurgle: Conduct(won=True, deeds={"Slay a champion of Tzeentch": 1}),
            tzeentch: Conduct(slain=True),
        },
    )
    story.play(
        OffScreenBattle(slaanesh, 45), {table_ids.MEANWHILE: [17], table_ids.REWARDS: [91, 20]}
    )
    story.fight(
        58,
        "Grauford",
        "The palisade held.",
        {"whim": [10], "rising": [90]},
        {nurgle: Conduct(slain=True)},
    )
    story.write(
        "Tonight: the singer asks the party for a truce against the smith.", slaanesh, khorne
    )
    return story.campaign


def feud() -> Campaign:
    """Four warbands, a few games in."""
    story = Story()
    story.campaign = Campaign(name="The Plain of Skulls")
    for book in (terms.WARRIORS, terms.BEASTS, terms.WARRIORS, terms.WARRIORS):
        story.play(RollWarband(book), {})
    scenarios = story.library.entries(terms.SCENARIOS, Scenario)

    def sides(*numbers: int) -> list[Warband]:
        return [story.campaign.every(Warband)[n] for n in numbers]

    for day, scenario, place, numbers in (
        (4, 0, "the Salt Stairs", (0, 1)),
        (9, 5, "Starfall Moor", (2, 0)),
        (16, 1, "the Weeping Stone", (1, 2)),
        (23, 0, "Carrion Ford", (0, 1)),
    ):
        story.campaign = evolve(story.campaign, day=day)
        tallies = []
        for warband in sides(*numbers):
            models = {
                model.id: scoring.Conduct(
                    out=story.random.random() < 0.4, wounds_caused=story.random.randrange(4)
                )
                for model in warband.band.models
            }
            shards = story.random.randrange(4) * (
                scenarios[scenario].contest is terms.Contest.STONE
            )
            tallies.append(
                scoring.Tally(id=warband.id, name=warband.name, models=models, shards=shards)
            )
        story.play(PostGame(scoring.Report(scenarios[scenario], tallies, place)), {})
        for warband in sides(*numbers):
            roster = roll_recruits(
                story.library,
                RosterDraft.of(RosterOccasion.GROWTH, warband.band, HouseRules()),
                story.random,
            )
            if roster.recruits and day < 23:
                story.play(Enlist(roster, id=warband.id), {})
    story.play(
        SetUp(scenarios[5], [scoring.Tally(id=each.id, name=each.name) for each in sides(0, 3)]), {}
    )
    return story.campaign


def rivalry() -> Campaign:
    """A second game, half played."""
    story = Story()
    story.campaign = Campaign(name="The Whispering Wood")
    story.play(favoured.NewSeries(("Haakon", "Zarvek")), {})
    [id] = story.campaign.subjects

    def search(side: int, wood: int, guardian: int, loot: int) -> None:
        dice = {"favoured/search": [2], "favoured/guardians": [guardian], "favoured/loot": [loot]}
        story.play(favoured.Search(id, side, wood), dice | {terms.EYE: [8, 11]})

    search(0, 1, guardian=3, loot=4)
    story.play(favoured.NextTurn(id), {})
    search(1, 6, guardian=5, loot=3)
    story.play(favoured.Score(id, (520, 610)), {})
    story.play(favoured.NextGame(id), {})
    story.play(favoured.Search(id, 0, 2), {"favoured/search": [1]})
    story.play(favoured.NextTurn(id), {})
    search(1, 7, guardian=1, loot=5)
    story.play(favoured.NextTurn(id), {})
    story.play(favoured.WinChallenge(id, 1), {terms.EYE: [9]})
    return story.campaign


def crusade() -> Campaign:
    """A cult of Nurgle in its fourth game, and a rival."""
    story = Story()
    story.campaign = Campaign(name="The Rot on Karvos")
    library = story.library
    id = subject_id("The Weeping Choir", 1)
    daemons = {each.id: each for each in bestiary(library)}

    def shop(band: Band, *wanted: tuple[str, int | None]) -> Band:
        for ref, holder in wanted:
            offers = market.offers(
                library, band, f"crusade/{ref.split('/')[0]}", band[holder] if holder else None
            )
            band = market.buy(band, next(o for o in offers if o.ware.ref == f"crusade/{ref}"))
        return band

    def now() -> Band:
        return story.campaign.get(id, Crusade).band

    def game(day: int, scenario: CrusadeScenario) -> None:
        story.campaign = evolve(story.campaign, day=day)
        story.play(fighting.BeginGame(id, scenario), {})

    def end(pips: int, rolled: int, tribute: int, **reached: Any) -> None:
        milestones = evolve(Milestones.of(now().standing), **reached)
        command = fighting.EndGame(
            id=id, pips=pips, casualties=len(now().fallen), tribute=tribute, milestones=milestones
        )
        story.play(command, {"pips": [rolled]})

    def ambush(name: str, count: int = 1, times: int = 1) -> None:
        for _ in range(times):
            story.play(BeatAmbush(id, [(daemons[name], count)]), {})

    models = (
        "champions/cult-leader",
        "champions/gunner",
        *["troops/shooter-autogun", "troops/brawler"] * 2,
    )
    kit = ("melee/chainsword", 1), ("pistols/bolt-pistol", 1), ("special/heavy-stubber", 2)
    band = shop(
        market.NEW_BAND, *((each, None) for each in models), *kit, ("equipment/standard", 3)
    )
    story.play(
        CrusadeMuster(shop(band, ("equipment/grenade-ration", None)), "The Weeping Choir"), {}
    )
    game(3, CrusadeScenario.ORDINARY)
    ambush("nurglings", times=5)
    end(12, 9, 3, named=("nurgle",))
    game(11, CrusadeScenario.RISE_OF_CULT)
    for model in (2, 4, 5, 6):
        story.play(fighting.TakeHits(id, model, 1), {})
    plague = library.entry("crusade/marks/plague", Ware)
    story.play(Align(id, library.entry("crusade/powers/nurgle", Power), plague), {})
    end(18, 11, 2, represented=("nurgle",))
    game(20, CrusadeScenario.RENEGADES)
    ambush("plaguebearer", times=4)
    ambush("zombie", 2, times=2)
    end(9, 4, 1, renegades=True)
    bought = ("rewards/psyker", 1), ("rewards/force-blade", 1), ("troops/hunter", None)
    more = ("equipment/grenade-ration", None), ("melee/shield", 1)
    story.play(CrusadeMuster(shop(now(), *bought, *more), id=id), {})
    story.play(CrusadeMuster(), {})
    game(26, CrusadeScenario.ORDINARY)
    story.play(fighting.EarnPips(id, 1, 3), {})
    story.play(fighting.TakeHits(id, 4, 1), {})
    story.play(Summon(id, Rite(models=[1, 3], pips=1)), {"summoning": [Roll(4, (3, 0, 1))]})
    return story.campaign


def siege() -> Campaign:
    """A hero three turns in, face to face with the warlord."""
    story = Story()
    story.campaign = Campaign(name="At the Black Walls")
    library = story.library
    ready = library.entries(HEROES, ReadyHero)[0]
    story.play(
        turns.NewHero(ready.name, Hero.ready_made(ready, library), locations(library)[0]), {}
    )
    [id] = story.campaign.subjects
    for encounter in (8, 3, 7):
        story.play(PlayTurn(id), {ENCOUNTERS: [encounter], "trial": [2]})
    story.play(turns.TakeTurn(id), {ENCOUNTERS: [12], "combat": [1]})
    return story.campaign


if __name__ == "__main__":
    for game, play in (
        ("champions", tell),
        ("warbands", feud),
        ("favoured", rivalry),
        ("crusade", crusade),
        ("citadel", siege),
    ):
        path = RESOURCES / "examples" / f"{game}.toml"
        path.write_bytes(b"".join(CampaignWriter().parts(play(), path)))
