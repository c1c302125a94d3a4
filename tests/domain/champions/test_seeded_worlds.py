"""Twenty turns of Meanwhile hold no error, contradiction or unfilled blank."""

import re
from random import Random

import pytest
from attrs import evolve

from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.story.lines import StoryPart
from chaos_sheet.storage.campaign_file import CampaignFile
from tests.domain.champions.world_helpers import living_ids, play_turns, six_rivals
from tests.seeds import seeds


def check_event(event, campaign):
    record = event.record
    assert record.off_screen
    assert record.place in {place.name for place in campaign.world.places}
    assert 1 <= len(re.findall(r"[.!?](?: |$)", record.text)) <= 3
    for words in (record.text, event.rumour.text, *map(str, event.consequences)):
        assert not re.search(r"[{}\[\]]|  | [.,]|\.\.|None", words)
    assert not re.search(r"\d|scheme", event.rumour.text)
    for id in record.about:
        champion = campaign.subjects[id].until(record.seq)
        assert champion.can_be_rewarded and champion.owner is None
        for part in (StoryPart.SCHEME, StoryPart.LAIR):
            if line := champion.story.line(part):
                assert line.label not in event.rumour.text
    assert sum(side.won for side in record.sides) <= 1


def check_holders(campaign):
    places = campaign.world.places
    assert len({place.name for place in places}) == len(places)
    for holder in (campaign.subjects[place.holder] for place in places if place.holder):
        assert holder.owner is None and holder.state.fate in (None, Fate.SKELETON)


@pytest.mark.parametrize("seed", seeds(2, 200))
def test_six_rivals_run_twenty_turns(seed, tmp_path):
    campaign = six_rivals(seed)
    pinned_id = living_ids(campaign)[0]
    campaign = campaign.with_subjects(evolve(campaign.subjects[pinned_id], pinned=True))
    random = Random(seed)
    for _ in range(20):
        played = play_turns(campaign, random)
        campaign = played.campaign
        for event in played.events.values():
            check_event(event, campaign)
        check_holders(campaign)
        rumours = [event.rumour.text for event in played.events.values()]
        assert len(set(rumours)) == len(rumours) > 0
    assert campaign.day == 601
    assert pinned_id in living_ids(campaign)
    assert [rumour.event for rumour in campaign.world.rumours] == [
        record.seq for record in campaign.records
    ]
    if seed % 20 == 0:
        file = CampaignFile(tmp_path / "world.toml")
        file.save(campaign)
        assert CampaignFile(file.path).load() == campaign
