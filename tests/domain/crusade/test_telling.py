from chaos_sheet.domain.games.crusade.allegiance import Betray
from chaos_sheet.domain.games.crusade.between_games import BeatAmbush
from chaos_sheet.domain.games.crusade.fighting import BeginGame, EndGame
from chaos_sheet.domain.games.crusade.results import GameRecord, Result
from chaos_sheet.domain.games.crusade.summoning import Rite, Summon
from chaos_sheet.domain.history.telling import tell
from tests.domain.crusade.helpers import LEADER, Cult, daemon, dice, power


def told(cult, **options):
    return [
        sentence for passage in tell(cult.campaign, **options) for sentence in passage.sentences
    ]


def test_a_game_is_told_in_sentences_and_its_dice_are_folded_away():
    cult = Cult().learn("plaguebearer")
    cult.play(BeginGame(cult.id, opponent="The Choir"))
    cult.earn(2)
    cult.play(
        Summon(cult.id, Rite(models=[LEADER], pips=1)),
        {"summoning": [dice(3)], "daemon": ["Plaguebearer"]},
    )
    record = GameRecord("The Choir", Result.DRAWN)
    end = EndGame(id=cult.id, pips=2, casualties=1, tribute=3, record=record)
    cult.play(end, {"pips": [dice(2, 1)]})
    assert [sentence.text for sentence in told(cult)] == [
        "Ours was founded, six strong.",
        "Ours learned to summon the Plaguebearer.",
        "Ours began game 1 against the Choir.",
        "Ours summoned the Plaguebearer.",
        "Ours drew game 1 against the Choir and gained 2 Favor and 3 Tribute.",
    ]
    details = [sentence.text for sentence in told(cult, unfolded=True) if sentence.folded]
    assert any("rolled 2, 1, for 3" in text for text in details)


def test_what_happens_between_games_is_told_and_a_new_power_is_notable():
    cult = Cult().award(favor=20, tribute=-2)
    cult.buy("troops/brawler")
    cult.buy("melee/axe", LEADER)
    cult.play(BeatAmbush(cult.id, [(daemon("zombie"), 2)]))
    cult.play(EndGame(id=cult.id, pips=0, casualties=0))
    cult.align("khorne", "frenzy")
    cult.play(Betray(cult.id, power("nurgle")))
    assert [(sentence.text, sentence.notable) for sentence in told(cult)[1:]] == [
        ("Ours gained 20 Favor and forfeited 2 Tribute.", False),
        ("Ours recruited Brawler and bought Axe.", False),
        ("Ours beat off an ambush by the Zombie.", False),
        ("Ours finished game 1.", False),
        ("Ours aligned with Khorne.", True),
        ("Ours betrayed Khorne for Nurgle.", True),
    ]
