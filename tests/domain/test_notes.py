import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.next_game import NextGame
from chaos_sheet.domain.note_links import LinkTargets, with_links_kept
from chaos_sheet.domain.sheets.notes import LineKind, on_one_line, read_line
from chaos_sheet.domain.world import Place, World


@pytest.mark.parametrize(
    "text",
    [
        *("2*3 and 4*5", "2 * 3 * 4", "#marsh #bog", "a_b_c and d_e", "+ 10 WS", "-10 Fel"),
        *("* * *", "<b>x</b> &amp;", "![a](http://x/y.png)", "C:\\new\\*", "`a`", "[[ ]]"),
    ],
)
def test_plain_text_reads_as_it_was_typed(text):
    line = read_line(text)
    assert (line.kind, line.words) == (LineKind.TEXT, text)
    assert not any(span.bold or span.italic or span.is_link for span in line.spans)


def test_emphasis_nests_and_goes_round_links():
    spans = read_line("  2. **a *b* [[The _old_ Mill#2]]**").spans
    assert [(span.words, span.bold, span.italic, span.is_link) for span in spans if span.text] == [
        ("a ", True, False, False),
        ("b", True, True, False),
        (" ", True, False, False),
        ("The _old_ Mill", True, False, True),
    ]


@given(st.text("*_[]#- 1.a😀\0\\", max_size=24))
def test_nothing_but_markup_is_left_out_of_a_line(text):
    line = read_line(text)
    left_out = list(text)
    for span in line.spans:
        assert text[span.start : span.end] == span.text
        left_out[span.start : span.end] = [""] * len(span.text)
    assert set(left_out[line.start :]) <= {"", "*", "_", "[", "]"}


def test_a_note_on_one_line_keeps_its_items_apart():
    assert on_one_line("# Aims\n- **burn** it\n- see [[Ulf]]") == "Aims. burn it. see Ulf"


def campaign_of(note, **names):
    subjects = {id: Subject(id=id, name=name) for id, name in names.items()}
    subjects["writer"] = Subject(id="writer", name="Writer", notes=note, public_notes=note)
    mill = Place(id="place-1", name="Mill", notes=note)
    return Campaign(subjects=subjects, world=World((mill,)), next_game=NextGame(note))


def renamed(campaign, id, name, start=None):
    after = campaign.with_subjects(evolve(campaign.subjects[id], name=name))
    return with_links_kept(campaign, after, start)


def the_note(campaign):
    writer = campaign.subjects["writer"]
    place = campaign.world.places[0]
    [note] = {writer.notes, writer.public_notes, place.notes, campaign.next_game.plans}
    return note


def test_a_link_finds_a_name_in_any_case_and_namesakes_by_number():
    targets = LinkTargets(campaign_of("", a="Ulf", b="Ulf", c="Ulf [old]"))
    links = (" ULF ", "ulf#2", "Ulf#3", "Ulf (old)", "mill", "Ul")
    assert list(map(targets.find, links)) == ["a", "b", None, "c", "place-1", None]


def test_a_link_follows_its_target_through_any_name():
    campaign = campaign_of("[[Ulf]] and [[ann]]", a="Ulf", b="Ann")
    for name, note in (
        ("", "[[Unnamed]] and [[ann]]"),
        ("Ann", "[[Ann]] and [[Ann#2]]"),
        ("Anna", "[[Anna]] and [[Ann]]"),
    ):
        campaign = renamed(campaign, "a", name)
        assert the_note(campaign) == note


def test_a_name_being_typed_does_not_carry_off_a_link_to_nothing():
    start = campaign_of("[[Ulf]] and [[Ann]]", a="Ulf")
    campaign = renamed(renamed(start, "a", "Ann"), "a", "Anna", start)
    assert the_note(campaign) == "[[Anna]] and [[Ann]]"


def test_a_link_follows_a_place():
    before = campaign_of("[[Mill]]")
    after = evolve(before, world=World((evolve(before.world.places[0], name="Ruin"),)))
    assert the_note(with_links_kept(before, after)) == "[[Ruin]]"


def test_a_link_to_one_who_is_deleted_does_not_pass_to_his_namesake():
    before = campaign_of("[[Ulf]] [[Ulf#2]]", a="Ulf", b="Ulf")
    after = with_links_kept(before, before.without(["a"]))
    spans = [span for span in read_line(the_note(after)).spans if span.is_link]
    targets = LinkTargets(after)
    assert [(span.words, targets.find(span.text)) for span in spans] == [
        ("Ulf", None),
        ("Ulf", "b"),
    ]
