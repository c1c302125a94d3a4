"""The script that makes the campaigns in resources/examples, with seeded dice.

.venv/bin/python packaging/make_example.py
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from attrs import evolve

from chaos_sheet.bundled import RESOURCES, TABLES
from chaos_sheet.controllers.play.meanwhile import MeanwhileRun
from chaos_sheet.controllers.play.unattended import run_unattended, run_until_goal_met
from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Side
from chaos_sheet.domain.dates import USUAL_IMPERIAL_YEAR
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import (
    Battle,
    NewChampion,
    obvious_answerer,
)
from chaos_sheet.domain.games.champions.commands.edits import set_rivalry
from chaos_sheet.domain.games.champions.commands.people import AddPeople
from chaos_sheet.domain.games.champions.enums import Fate, Person, Role
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.rules.battles import Conduct
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.world.places import RollPlaces
from chaos_sheet.domain.games.champions.world.rivals import free_champions
from chaos_sheet.domain.games.citadel import turns
from chaos_sheet.domain.games.citadel.autoplay import AutoTurn
from chaos_sheet.domain.games.citadel.entries import ReadyHero
from chaos_sheet.domain.games.citadel.locations import locations
from chaos_sheet.domain.games.citadel.table_ids import ENCOUNTERS, HEROES
from chaos_sheet.domain.games.citadel.visit import Hero
from chaos_sheet.domain.games.crusade import fighting, market, tracking
from chaos_sheet.domain.games.crusade.allegiance import Align
from chaos_sheet.domain.games.crusade.band import Band
from chaos_sheet.domain.games.crusade.between_games import BeatAmbush, Milestones, SaveCrusadeRoster
from chaos_sheet.domain.games.crusade.daemons import bestiary
from chaos_sheet.domain.games.crusade.entries import Power, Ware
from chaos_sheet.domain.games.crusade.enums import Scenario as CrusadeScenario
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.results import GameRecord, Result
from chaos_sheet.domain.games.crusade.summoning import Rite, Summon
from chaos_sheet.domain.games.favoured import rules as favoured
from chaos_sheet.domain.games.favoured.challenge import EndChallenge
from chaos_sheet.domain.games.favoured.series import Ending
from chaos_sheet.domain.games.warbands import table_ids as warbands_table_ids
from chaos_sheet.domain.games.warbands.band import Warband
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.enums import ScenarioKind
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.rolling import roll_recruits
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.rules import scoring
from chaos_sheet.domain.games.warbands.rules.enlisting import Enlist, RollWarband
from chaos_sheet.domain.games.warbands.rules.post_game import PostGame
from chaos_sheet.domain.games.warbands.rules.set_up import SetUp
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.next_game import NextGame
from chaos_sheet.domain.wfrp.enums import Sex
from chaos_sheet.domain.wfrp.fight.balancing import Difficulty, fit
from chaos_sheet.engine.answerers import Script, Seeded
from chaos_sheet.engine.dice import Roll
from chaos_sheet.engine.library import Library
from chaos_sheet.exchange.stat_blocks.people import people_from
from chaos_sheet.exchange.stat_blocks.read import read_text
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.packs import read_pack

SEED = 67
CRUSADE_OPPONENT = "the hive militia"
PARTY = """
Otto Brandt
M WS BS S T W I A Dex Ld Int Cl WP Fel
4 51 35 4 4 10 45 2 30 35 30 40 35 30
Skills: Dodge Blow, Strike Mighty Blow
Trappings: Hand weapon, Mail shirt, Shield, Helmet

Liesl Kranz
Sex: female
M WS BS S T W I A Dex Ld Int Cl WP Fel
4 41 55 3 4 9 55 1 45 30 35 40 35 40
Skills: Dodge Blow
Trappings: Sword, Bow, Leather jack

Grimni Stonebrow
Race: Dwarf
M WS BS S T W I A Dex Ld Int Cl WP Fel
3 62 25 5 5 11 30 2 25 55 28 60 55 20
Skills: Dodge Blow, Strike Mighty Blow
Trappings: Great axe, Mail coat

Magister Orlo
M WS BS S T W I A Dex Ld Int Cl WP Fel
4 33 30 3 4 8 40 1 40 35 55 45 50 35
Magic points: 18
Spells: Fire Ball, Steal Mind
Trappings: Staff, Dagger
"""
PLACES = {
    "Grauford": "A market town behind a new palisade, with grain for six weeks.",
    "Red Ford": "The only crossing for twenty miles, and knee-deep in a dry month.",
    "Eschen": "A marsh village whose wells went bad in one night.",
    "The Old Barrow": "A grave mound in the marsh, where the fog never lifts.",
}
PLANS = """\
**Tonight:** [[{singer}]] asks for a truce against [[{smith}]], at [[Red Ford]].

- If they refuse, she attacks. That fight is set up.
- If they agree, her spy opens the gate of [[Grauford]] while they are away.
"""


class CampaignBuilder:
    """A campaign in the making, with the tables and the seeded dice that it uses."""

    def __init__(self, name: str, imperial_year: int | None = None) -> None:
        self.campaign = Campaign(name=name, imperial_year=imperial_year)
        self.library = Library([read_pack(TABLES)])
        self.random = Random(SEED)

    def add_champion(
        self, command: NewChampion, public_notes: str, secret_notes: str, *tags: str
    ) -> str:
        """Rolls a champion, gives him the notes and tags, and returns his id."""
        outcome = run_until_goal_met(command, self.campaign, self.library, Seeded(self.random))
        champion = outcome.campaign.get(outcome.subject, ChaosCharacter)
        self.campaign = outcome.campaign.with_subjects(
            evolve(champion, public_notes=public_notes, notes=secret_notes, tags=tags)
        )
        return champion.id

    def run(self, command: Command, dice: dict[str, list[Any]]) -> None:
        """Runs a command. `dice` fixes the results of the rolls it names; others are random."""
        answers = Script(dice, obvious_answerer(self.random))
        self.campaign = run_unattended(command, self.campaign, self.library, answers).campaign

    def add_chronicle_entry(self, text: str, *about: str) -> None:
        campaign = self.campaign
        seq = self.campaign.sequence + 1
        record = ChronicleEntry(seq=seq, day=campaign.day, text=text, about=about)
        self.campaign = evolve(campaign, sequence=seq, records=(*campaign.records, record))

    def add_place(self, name: str, text: str, holder: str | None) -> None:
        world = self.campaign.world.with_new_place(name, text)
        self.campaign = evolve(self.campaign, world=world.with_holder(world.places[-1].id, holder))

    def add_party(self) -> list[str]:
        """Adds the player characters, and returns their ids."""
        self.run(AddPeople(people_from(read_text(PARTY), Person.PLAYER, self.library)), {})
        return [player.id for player in encounter.party(self.campaign)]

    def add_group(self, name: str, member_ids: Iterable[str]) -> None:
        order = self.campaign.tree_order.with_new_group(name)
        for member_id in member_ids:
            order = order.with_member(member_id, order.groups[-1].id)
        self.campaign = evolve(self.campaign, tree_order=order)

    def pin(self, champion_id: str) -> None:
        champion = self.campaign.get(champion_id, ChaosCharacter)
        self.campaign = self.campaign.with_subjects(evolve(champion, pinned=True))

    def meanwhile(self) -> None:
        """Plays one turn off the screen."""
        ids = [champion.id for champion in free_champions(self.campaign)]
        run = MeanwhileRun(self.campaign, self.library, self.random, ids)
        self.campaign = run.play(self.campaign).campaign

    def set_up_fight(self, party_ids: Sequence[str], champion_id: str) -> None:
        """Sets the party against a champion and enough of his retinue for a hard fight."""
        campaign = self.campaign
        party = encounter.fighters_of(encounter.party(campaign))
        champion = campaign.get(champion_id, ChaosCharacter)
        followers = encounter.retinue_in_order_of_coming(campaign, champion_id)
        best = fit(party, [champion.fighter], encounter.fighters_of(followers), Difficulty.HARD)
        brought = Counter(follower.id for follower in followers[: best.followers])
        numbers = dict.fromkeys((*party_ids, champion_id), 1) | brought
        self.campaign = encounter.with_numbers(campaign, numbers)

    def casualties(self, champion_id: str, count: int) -> dict[str, int]:
        """Returns `count` casualties for each of his units that would still have two or more."""
        casualties = {}
        for subject in self.campaign.under(champion_id):
            unit = self.campaign.get(subject.id, ChaosCharacter)
            if unit.role is Role.FOLLOWER and unit.state.count > count + 1:
                casualties[unit.id] = count
        return casualties

    def fight(
        self,
        day: int,
        place: str,
        text: str,
        dice: dict[str, list[Any]],
        conduct: dict[str, Conduct],
    ) -> None:
        """Records a battle between two champions, or between one and the militia."""
        sides = []
        for letter, champion_id in zip("AB", conduct, strict=False):
            sides.append(Side(f"Side {letter}", (champion_id,), conduct[champion_id].won))
        if len(sides) == 1:
            sides.append(Side("The militia of Grauford", won=not sides[0].won))
        self.run(Battle(day=day, place=place, text=text, sides=tuple(sides), conduct=conduct), dice)


def champions_example() -> Campaign:
    """Returns a campaign of a Daemon Prince, four rival champions and a party, a season in."""
    builder = CampaignBuilder("The Troll Winter", USUAL_IMPERIAL_YEAR)
    builder.add_chronicle_entry(
        "The thaw does not come, and the trolls come down instead. Grauford sends for help."
    )
    prince = builder.add_champion(
        NewChampion(
            origin=Origin(god="khorne", sex=Sex.MALE), rewards=None, fate=Fate.DAEMON_PRINCE
        ),
        "A name that the hill clans will not say aloud.",
        "Slide his history back one step for the mortal that he was.",
        "patron",
    )
    khorne = builder.add_champion(
        NewChampion(origin=Origin(sponsor=prince, sex=Sex.MALE, careers=("Smith",)), rewards=4),
        "Shod horses in Grauford until the night that he burned the forge.",
        "Will not harm his sister, who still lives by the mill.",
        "grauford",
    )
    slaanesh = builder.add_champion(
        NewChampion(origin=Origin(god="slaanesh", sex=Sex.FEMALE, wizard_level=1), rewards=4),
        "Sends songs ahead of her warband.",
        "Has a spy on the town council.",
        "grauford",
        "wizard",
    )
    nurgle = builder.add_champion(
        NewChampion(origin=Origin(god="nurgle"), rewards=4),
        "Fouled the wells at Eschen.",
        "",
        "marsh",
    )
    tzeentch = builder.add_champion(
        NewChampion(origin=Origin(god="tzeentch"), rewards=3),
        "Was seen to fall at the barrow.",
        "",
        "marsh",
    )
    holders = {"Eschen": nurgle, "The Old Barrow": tzeentch}
    for name, text in PLACES.items():
        builder.add_place(name, text, holders.get(name))
    builder.campaign = set_rivalry(builder.campaign, khorne, slaanesh, arch_enemy=True)
    builder.campaign = set_rivalry(builder.campaign, nurgle, tzeentch, arch_enemy=False)
    builder.fight(
        12,
        "Red Ford",
        "They met in the river at dusk.",
        {table_ids.REWARDS: [50]},
        {
            khorne: Conduct(
                won=True, deeds={"Kill an enemy": 1}, casualties=builder.casualties(khorne, 1)
            ),
            slaanesh: Conduct(
                deeds={"Kill an enemy with magic": 1}, casualties=builder.casualties(slaanesh, 2)
            ),
        },
    )
    builder.fight(
        31,
        "the Old Barrow",
        "The fog did most of the killing.",
        {"whim": [80], "rising": [20], "withering": [2], table_ids.REWARDS: [60, 66]},
        {
            nurgle: Conduct(won=True, deeds={"Slay a champion of Tzeentch": 1}),
            tzeentch: Conduct(slain=True),
        },
    )
    party = builder.add_party()
    builder.run(RollPlaces(3), {})
    builder.pin(khorne)
    builder.pin(slaanesh)
    defenders = Side("The party", tuple(party), won=True)
    builder.run(
        Battle(
            day=58,
            place="Grauford",
            text="The palisade held, and Grimni took the head.",
            sides=(defenders, Side("The besiegers", (nurgle,))),
            conduct={nurgle: Conduct(slain=True)} | dict.fromkeys(party, Conduct(won=True)),
        ),
        {"whim": [10], "rising": [90]},
    )
    builder.meanwhile()
    builder.add_chronicle_entry(
        "A herald comes to the gate, and will only sing his message.", slaanesh, khorne
    )
    subjects = builder.campaign.subjects
    plans = PLANS.format(singer=subjects[slaanesh].name, smith=subjects[khorne].name)
    builder.campaign = evolve(builder.campaign, next_game=NextGame(plans))
    builder.set_up_fight(party, slaanesh)
    villains = [subject.id for subject in builder.campaign.under(None) if subject.id not in party]
    builder.add_group("Villains", villains)
    builder.add_group("The party", party)
    return builder.campaign


def _random_tally(warband: Warband, scenario: Scenario, random: Random) -> scoring.SideReport:
    """Returns a made-up result of one game for a warband."""
    models = {}
    for model in warband.band.models:
        is_out = random.random() < 0.4
        models[model.id] = scoring.ModelReport(out=is_out, wounds_caused=random.randrange(4))
    # Drawn in every scenario: skipping the draw would change all the rolls after it.
    shards = random.randrange(4)
    if scenario.contest is not ScenarioKind.STONE:
        shards = 0
    return scoring.SideReport(id=warband.id, name=warband.name, models=models, shards=shards)


def warbands_example() -> Campaign:
    """Returns a campaign of four warbands, a few games in."""
    builder = CampaignBuilder("The Plain of Skulls")
    for book in (
        warbands_table_ids.WARRIORS,
        warbands_table_ids.BEASTS,
        warbands_table_ids.WARRIORS,
        warbands_table_ids.WARRIORS,
    ):
        builder.run(RollWarband(book), {})
    scenarios = builder.library.entries(warbands_table_ids.SCENARIOS, Scenario)

    def warbands_at(*indexes: int) -> list[Warband]:
        return [builder.campaign.every(Warband)[index] for index in indexes]

    last_day = 23
    for day, scenario_index, place, warband_indexes in (
        (4, 0, "the Salt Stairs", (0, 1)),
        (9, 5, "Starfall Moor", (2, 0)),
        (16, 1, "the Weeping Stone", (1, 2)),
        (last_day, 0, "Carrion Ford", (0, 1)),
    ):
        builder.campaign = evolve(builder.campaign, day=day)
        scenario = scenarios[scenario_index]
        tallies = [
            _random_tally(warband, scenario, builder.random)
            for warband in warbands_at(*warband_indexes)
        ]
        builder.run(PostGame(scoring.Report(scenario, tallies, place)), {})
        for warband in warbands_at(*warband_indexes):
            draft = RosterDraft.of(RosterOccasion.GROWTH, warband.band, HouseRules())
            roster = roll_recruits(builder.library, draft, builder.random)
            if roster.recruits and day < last_day:
                builder.run(Enlist(roster, id=warband.id), {})
    next_sides = [
        scoring.SideReport(id=warband.id, name=warband.name) for warband in warbands_at(0, 3)
    ]
    builder.run(SetUp(scenarios[5], next_sides), {})
    return builder.campaign


def favoured_example() -> Campaign:
    """Returns a series of Favoured of the Gods, with its second game half played."""
    builder = CampaignBuilder("The Whispering Wood")
    builder.run(favoured.NewSeries(("Haakon", "Zarvek")), {})
    [id] = builder.campaign.subjects

    def search(side: int, wood: int, guardian: int, loot: int) -> None:
        dice = {"favoured/search": [2], "favoured/guardians": [guardian]}
        builder.run(favoured.Search(id, side, wood), dice)
        won = EndChallenge(id, Ending.GUARDIAN_SLAIN)
        builder.run(won, {"favoured/loot": [loot], warbands_table_ids.EYE: [8, 11]})

    search(0, 1, guardian=3, loot=4)
    builder.run(favoured.NextTurn(id), {})
    search(1, 6, guardian=5, loot=3)
    builder.run(favoured.Score(id, (520, 610)), {})
    builder.run(favoured.NextGame(id), {})
    builder.run(favoured.Search(id, 0, 2), {"favoured/search": [1]})
    builder.run(favoured.NextTurn(id), {})
    search(1, 7, guardian=1, loot=5)
    builder.run(favoured.NextTurn(id), {})
    builder.run(favoured.WinChallenge(id, 1), {warbands_table_ids.EYE: [9]})
    return builder.campaign


def crusade_example() -> Campaign:
    """Returns a crusade with a cult of Nurgle in its fourth game, and a rival."""
    builder = CampaignBuilder("The Rot on Karvos")
    library = builder.library
    id = subject_id("The Weeping Choir", 1)
    daemons = {daemon.id: daemon for daemon in bestiary(library)}

    def buy(band: Band, *purchases: tuple[str, int | None]) -> Band:
        """Returns the band after buying each ware, for the numbered model if one is given."""
        for ref, holder_id in purchases:
            table, _ = ref.split("/")
            holder = band[holder_id] if holder_id else None
            offers = market.offers(library, band, f"crusade/{table}", holder)
            offer = next(offer for offer in offers if offer.ware.ref == f"crusade/{ref}")
            band = market.buy(band, offer)
        return band

    def current_band() -> Band:
        return builder.campaign.get(id, Crusade).band

    def begin_game(day: int, scenario: CrusadeScenario) -> None:
        builder.campaign = evolve(builder.campaign, day=day)
        builder.run(fighting.BeginGame(id, scenario, CRUSADE_OPPONENT), {})

    def end_game(pips: int, pips_rolled: int, tribute: int, **milestones_reached: Any) -> None:
        milestones = evolve(Milestones.of(current_band().standing), **milestones_reached)
        command = fighting.EndGame(
            id=id,
            pips=pips,
            casualties=len(current_band().fallen),
            tribute=tribute,
            milestones=milestones,
            record=GameRecord(CRUSADE_OPPONENT, Result.WON if tribute else Result.LOST),
        )
        builder.run(command, {"pips": [pips_rolled]})

    def ambush(name: str, count: int = 1, times: int = 1) -> None:
        for _ in range(times):
            builder.run(BeatAmbush(id, [(daemons[name], count)]), {})

    models = (
        "champions/cult-leader",
        "champions/gunner",
        *["troops/shooter-autogun", "troops/brawler"] * 2,
    )
    band = buy(market.NEW_BAND, *((model, None) for model in models))
    band = buy(
        band,
        ("melee/chainsword", 1),
        ("pistols/bolt-pistol", 1),
        ("special/heavy-stubber", 2),
        ("equipment/standard", 3),
        ("equipment/grenade-ration", None),
    )
    builder.run(SaveCrusadeRoster(band, "The Weeping Choir"), {})
    begin_game(3, CrusadeScenario.ORDINARY)
    ambush("nurglings", times=5)
    end_game(pips=12, pips_rolled=9, tribute=3, named=("nurgle",))
    begin_game(11, CrusadeScenario.RISE_OF_CULT)
    for model in (2, 4, 5, 6):
        builder.run(tracking.TakeHits(id, model, 1), {})
    plague = library.entry("crusade/marks/plague", Ware)
    builder.run(Align(id, library.entry("crusade/powers/nurgle", Power), plague), {})
    end_game(pips=18, pips_rolled=11, tribute=2, represented=("nurgle",))
    begin_game(20, CrusadeScenario.RENEGADES)
    ambush("plaguebearer", times=4)
    ambush("zombie", 2, times=2)
    end_game(pips=9, pips_rolled=4, tribute=1, renegades=True)
    band = buy(
        current_band(),
        ("rewards/psyker", 1),
        ("rewards/force-blade", 1),
        ("troops/hunter", None),
        ("equipment/grenade-ration", None),
        ("melee/shield", 1),
    )
    builder.run(SaveCrusadeRoster(band, id=id), {})
    builder.run(SaveCrusadeRoster(), {})
    begin_game(26, CrusadeScenario.ORDINARY)
    builder.run(tracking.EarnPips(id, 1, 3), {})
    builder.run(tracking.TakeHits(id, 4, 1), {})
    builder.run(Summon(id, Rite(models=[1, 3], pips=1)), {"summoning": [Roll(4, (3, 0, 1))]})
    return builder.campaign


def citadel_example() -> Campaign:
    """Returns a campaign with a hero three turns in, face to face with the warlord."""
    builder = CampaignBuilder("At the Black Walls")
    library = builder.library
    ready = library.entries(HEROES, ReadyHero)[0]
    builder.run(
        turns.NewHero(ready.name, Hero.ready_made(ready, library), locations(library)[0]), {}
    )
    [id] = builder.campaign.subjects
    for encounter_roll in (8, 3, 7):
        builder.run(AutoTurn(id), {ENCOUNTERS: [encounter_roll], "trial": [2]})
    builder.run(turns.TakeTurn(id), {ENCOUNTERS: [12], "combat": [1]})
    return builder.campaign


if __name__ == "__main__":
    for game, make_example in (
        ("champions", champions_example),
        ("warbands", warbands_example),
        ("favoured", favoured_example),
        ("crusade", crusade_example),
        ("citadel", citadel_example),
    ):
        path = RESOURCES / "examples" / f"{game}.toml"
        path.write_bytes(b"".join(CampaignWriter().parts(make_example(), path)))
