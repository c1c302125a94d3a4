from chaos_sheet.domain.history.telling import tell
from tests.domain.citadel.helpers import EVIL, Quest


def told(quest, **options):
    passages = tell(quest.campaign, **options)
    return [sentence for passage in passages for sentence in passage.sentences]


def test_the_chronicle_has_a_sentence_for_each_turn_and_a_fall_is_notable():
    quest = Quest(**EVIL).meet(4).strike(blast=[4]).strike(True)
    quest.buy("Mutation")
    quest.stay().meet(12, {"combat": [1]})
    assert told(quest)[-1].text == "In turn 2, Ulf faced the Chaos Warlord."
    quest.strike(blast=[6])
    assert [(sentence.text, sentence.notable) for sentence in told(quest)] == [
        ("Ulf came to the Chaos Citadel.", False),
        ("In turn 1, Ulf slew the Chaos High Priest and gained Mutation.", False),
        ("In turn 2, Ulf fell to the Chaos Warlord.", True),
    ]
    details = [sentence.text for sentence in told(quest, unfolded=True) if sentence.folded]
    assert any("Round 1: You deal 1 Wound." in text for text in details)


def test_leaving_is_told_apart_from_being_cast_out():
    assert told(Quest().browse().leave())[-1].text == (
        "In turn 1, Ulf came upon the Captive God and left for the Chaos Wastelands."
    )
    assert told(Quest().meet(7, {"gate": [12]}))[-1].text == (
        "In turn 1, Ulf came upon the Gate and was cast out to the Chaos Wastelands."
    )
