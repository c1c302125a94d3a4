"""Making champions and packs for tests."""

from functools import cache
from pathlib import Path
from random import Random

from chaos_sheet.bundled import TABLES
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.packs.installed import InstalledPack, InstalledPacks
from chaos_sheet.controllers.play.unattended import run_unattended, run_until_goal_met
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import Bestow, NewChampion, Reward
from chaos_sheet.domain.games.champions.commands.edits import SetHouseRules
from chaos_sheet.domain.games.champions.house_rules import HouseRules
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.rule_updates import outdated
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.answerers import Script, Seeded
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.requests import Choose, Picked, RollTable
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.files import write_atomically
from chaos_sheet.storage.packs import read_pack
from chaos_sheet.storage.paths import own_packs_folder

FORMAT_1 = Path(__file__).parent / "storage" / "format-1"
"""Files as the first release wrote them."""
P = dict(zip(Stat, (4, 45, 35, 4, 4, 8, 40, 2, 30, 35, 30, 35, 40, 30), strict=True))
"""The profile that the worked examples start from."""
SKILLS = (
    *("Dodge Blow", "Ride", "Swim", "Cook", "Haggle", "Law"),
    *("History", "Sing", "Dance", "Gamble", "Pick Lock", "Charm"),
)
FURRY = 421
"""An attribute that changes nothing."""
_QUIET = {
    table_ids.MAGIC_ITEMS: Picked("phoenix-ember"),
    table_ids.RETINUE_CHECK: Picked("no-followers"),
    table_ids.FOLLOWER_REWARDS: Picked("chaos-attribute"),
}


@cache
def shipped_pack():
    return read_pack(TABLES)


@cache
def shipped():
    return Library([shipped_pack()])


def installed_packs(*folders):
    """As `InstalledPacks.read`, without reading the shipped pack again."""
    base = InstalledPack(TABLES, {file.id: file for file in shipped_pack().files}, {})
    own = sorted(own_packs_folder().glob("*"))
    return InstalledPacks(
        base, tuple(map(InstalledPack.read, own)), tuple(map(InstalledPack.read, folders))
    )


def write_pack(folder, files):
    for id, text in files.items():
        path = folder / f"{id}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return folder


def with_pack(folder, files):
    return Library([shipped_pack(), read_pack(write_pack(folder, files))])


def one_row_table(effects="", dice="D100", gives="gift", name="Iron Hide", more=""):
    return f"""
name = "Homebrew"
dice = "{dice}"
gives = "{gives}"

[[rows]]
id = "only"
roll = "1+"
name = "{name}"
text = "As the GM wrote it."
effects = [{effects}]
{more}
"""


def rolled(seed, library=None, campaign=None, rewards=6, fate=None, **origin):
    wish = NewChampion(origin=Origin(**origin), rewards=rewards, fate=fate)
    return run_until_goal_met(
        wish, campaign or Campaign(), library or shipped(), Seeded(Random(seed))
    )


class Always:
    """A scripted answer for however often it is asked."""

    def __init__(self, value):
        self.value = value


class ChampionDriver:
    """One champion, played with scripted dice. Unscripted attributes and items change nothing."""

    def __init__(self, library):
        self.library, self.campaign, self.id = library, Campaign(), None
        self.asked = []
        self._seeded = Seeded(Random(0))

    @property
    def champion(self):
        return self.campaign.subjects[self.id]

    @property
    def state(self):
        return self.champion.state

    @property
    def followers(self):
        return list(self.campaign.under(self.id))

    def __getitem__(self, stat):
        return self.state.value(Stat(stat))

    def profile(self, character=None):
        return {stat: (character or self.champion).state.value(stat) for stat in Stat}

    def names(self, *kinds):
        return [holding.name for holding in self.state.of_kind(*kinds)]

    def play(self, command, script=None):
        """Fails if any scripted answer is not asked for."""
        self.asked = []
        script = script or {}
        always = {key: each.value for key, each in script.items() if isinstance(each, Always)}
        standing_orders = Script(
            {key: [value] * 99 for key, value in always.items()}, self._otherwise
        )
        answers = Script(
            {k: each for k, each in script.items() if k not in always}, standing_orders
        )

        def listening(request):
            self.asked.append(request)
            answer = answers(request)
            return answer(request) if callable(answer) else answer

        outcome = run_unattended(command, self.campaign, self.library, listening)
        assert answers.unused == {}
        self.campaign = outcome.campaign
        return outcome.subject

    def create(self, god, script=None, profile=None, **origin):
        typed = {"profile": {**P, **(profile or {})}, "skills": SKILLS, "loner": True} | origin
        self.id = self.play(NewChampion(origin=Origin(god=god, **typed)), script)
        return self

    def reward(self, *rolls, script=None):
        self.play(Reward(self.id), {table_ids.REWARDS: rolls, **(script or {})})

    def lead(self, god, *rows, **origin):
        """A champion who is no loner, with one band for each roll on the Retinue Table."""
        self.create(god, {table_ids.RETINUE_CHECK: [1]}, loner=False, **origin)
        for row in rows:
            self.play(Bestow(self.id, table_ids.RETINUE), {table_ids.RETINUE: [row]})
        return self

    def get(self, id):
        return self.campaign.subjects[id]

    def switch(self, **rules):
        self.play(SetHouseRules(HouseRules(**rules)))
        return self

    def rewards(self, *rolls):
        for roll in rolls:
            self.reward(roll)

    def attribute(self, row, script=None):
        self.play(
            Bestow(self.id, table_ids.ATTRIBUTES),
            {table_ids.ATTRIBUTES: [Picked(row)], **(script or {})},
        )

    def gods_gift(self, row, script=None):
        table = self.champion.god.gifts
        self.play(Bestow(self.id, table), {table: [Picked(row)], **(script or {})})

    def question(self, purpose):
        return next((r for r in self.asked if getattr(r, "purpose", "") == purpose), None)

    def tables_rolled(self):
        return [request.table.id for request in self.asked if isinstance(request, RollTable)]

    def _otherwise(self, request):
        if isinstance(request, RollTable) and request.table.id == table_ids.ATTRIBUTES:
            return request.table.dice.read_total(str(FURRY))
        if isinstance(request, RollTable) and request.table.id in _QUIET:
            return _QUIET[request.table.id]
        return self._seeded(request)


def update_all(subject, library):
    """The play that brings a subject up to date with every row that has changed."""

    def update(draft):
        yield from game_of(subject).history.update_rules(draft, list(outdated(subject, library)))
        return subject.id

    return update


def tick(options, label, ticked=True):
    """In a model of options."""
    from PySide6.QtCore import Qt

    row = next(n for n, each in enumerate(options.rows) if each.label.startswith(label))
    state = Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
    assert options.setData(options.index(row, 0), state.value, Qt.ItemDataRole.CheckStateRole)


def photograph(width=900, height=1200):
    """Red above and blue below."""
    from PySide6.QtGui import QColor, QImage, QPainter

    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, width, height // 2, QColor("red"))
    return image


def load_campaign(path):
    return CampaignFile(path).load()


def save_campaign(campaign, path):
    """As some other program would: with no lock, and over whatever is there."""
    write_atomically(path, b"".join(CampaignWriter().parts(campaign, path)))


def at_random(random):
    """An answerer who also makes every choice by chance."""

    def answer(request):
        if isinstance(request, Choose):
            return random.choice(request.options).id
        return request.unattended(random)

    return answer


documents = []


def new_document(random=None):
    """One with no window. It is deleted after the test, as the garbage collector must not do it."""
    documents.append(CampaignDocument(installed_packs(), random))
    return documents[-1]
