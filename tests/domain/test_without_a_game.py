from chaos_sheet.__main__ import main
from chaos_sheet.domain.table_check import problems
from chaos_sheet.domain.wfrp.armour import armour_by_location
from chaos_sheet.domain.wfrp.attacks import strikes
from chaos_sheet.domain.wfrp.character import Character
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.enums import Location
from chaos_sheet.domain.wfrp.operations import CharacterStep, Gain
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.tables import Entry
from tests.helpers import with_pack

WEATHER = """
name = "Weather"
dice = "D6"
source = "house"

[[rows]]
id = "rain"
roll = "1-6"
name = "Rain"
"""


def test_a_character_with_no_god_has_attacks_and_armour(library):
    human = library.entry("champions/races/human", Creature)
    profile = dict.fromkeys(Stat, 3) | {Stat.WS: 30}
    kit = [library.entry(f"champions/trappings/{id}", Entry) for id in ("sword", "mail-shirt")]
    step = CharacterStep(seq=1, ops=tuple(Gain(id, rule) for id, rule in enumerate(kit)))
    character = Character(id="a", name="Anna", creature=human, profile=profile, steps=(step,))
    [sword] = [strike for strike in strikes(character.state) if strike.name == "Sword"]
    assert sword.hit.total == 30
    assert armour_by_location(character.state)[Location.BODY].total == 1
    assert armour_by_location(character.state)[Location.HEAD].total == 0


def test_a_table_needs_no_game(tmp_path, capsys):
    library = with_pack(tmp_path, {"general/weather": WEATHER})
    assert library.table("general/weather").entries[0].name == "Rain"
    assert list(problems(library)) == []
    assert main(["table", "export", "general/weather", "--format=md", "--pack", str(tmp_path)]) == 0
    assert "Rain" in capsys.readouterr().out
