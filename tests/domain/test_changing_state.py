from chaos_sheet.domain.wfrp.armour import armour_in_brief
from chaos_sheet.domain.wfrp.attacks import strikes
from chaos_sheet.domain.wfrp.effects import Armour, Attack, Bonus
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Gain, Lose
from chaos_sheet.domain.wfrp.profile import STATS, Stat
from chaos_sheet.domain.wfrp.state import CharacterState


def test_what_was_worked_out_from_a_state_follows_each_operation():
    state = CharacterState(dict.fromkeys(STATS, 3))

    def figures():
        has_horn = any(strike.name == "Horn" for strike in strikes(state))
        return state.value(Stat.T), armour_in_brief(state), has_horn

    assert figures() == (3, "0", False)
    lasting = (Bonus(stat=Stat.T, amount=1), Armour(points=2), Attack(name="Horn"))
    state.apply(Gain(1, None, Kind.ATTRIBUTE, "Rhino hide", lasting=lasting), seq=1)
    assert figures() == (4, "2", True)
    state.apply(Lose(1), seq=2)
    assert figures() == (3, "0", False)
