import re
from urllib.parse import unquote

import pytest
from attrs import evolve
from markdown_it import MarkdownIt

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.controllers.campaign.notes_folder import save_notes
from chaos_sheet.controllers.campaign.sharing import Export
from chaos_sheet.controllers.print.page_builder import Layout
from chaos_sheet.domain.games.champions.commands.edits import Recount
from chaos_sheet.domain.games.champions.story.lines import Story, StoryLine, StoryPart
from chaos_sheet.domain.games.registry import GAME_INFO
from chaos_sheet.domain.next_game import NextGame
from chaos_sheet.domain.world import Place, World
from chaos_sheet.exchange.sheet_export.stat_block import stat_block
from tests.helpers import load_campaign
from tests.printing.helpers import job, read

NOTE = "# Aims\nHe **hates** *geese*\nand 2*3 <i>\n- burn [[The Mill]]\n1. ask![[Nobody]]"
MILL = Place(id="place-1", name="The Mill", text="By the **ford**.", notes="SECRET cellar")


def with_note(campaign, id, note=NOTE):
    subject = evolve(campaign.subjects[id], public_notes=note)
    return evolve(campaign.with_subjects(subject), world=World((MILL,)))


@pytest.mark.parametrize("game", GAME_INFO)
def test_paper_and_the_terminal_show_no_markup(qapp, game):
    campaign = load_campaign(RESOURCES / "examples" / f"{game}.toml")
    id = campaign.under(None)[0].id
    campaign = with_note(campaign, id)
    printed = "".join(read(job(campaign, id, layout=Layout.SHEETS, players=True)))
    assert "AimsHehatesgeeseand2*3<i>•burnTheMill1.ask!Nobody" in printed
    assert "SECRET" not in printed
    lines = "  Aims\n  He hates geese\n  and 2*3 <i>\n  - burn The Mill\n  1. ask!Nobody"
    assert lines in stat_block(Export(campaign, id).sheet())


def test_a_card_shows_no_markup(qapp, driver):
    driver.create("khorne", {"skill-loss": [1, 1]})
    printed = "".join(read(job(with_note(driver.campaign, driver.id), layout=Layout.CARDS)))
    assert "AimsHehatesgeeseand2*3<i>•burnTheMill" in printed


def test_the_markdown_folder_keeps_formatting_and_every_link_has_its_file(qapp, driver, tmp_path):
    driver.lead("khorne", 44, name="Grald")
    follower = driver.followers[0]
    campaign = with_note(driver.campaign, driver.id, f"{NOTE}\n\nWith [[{follower.name}]]")
    campaign = with_note(campaign, follower.id, "*Fears* [[Grald]]")
    folder = save_notes(campaign, tmp_path, lambda: None)
    title = driver.champion.full_name
    html = MarkdownIt().render((folder / f"{title}.md").read_text("utf-8"))
    assert (
        "<h3>Aims</h3>\n<p>He <strong>hates</strong> <em>geese</em><br />\nand 2*3 &lt;i&gt;</p>\n"
        '<ul>\n<li>burn <a href="The%20Mill.md">The Mill</a></li>\n</ul>\n'
        "<ol>\n<li>ask!Nobody</li>\n</ol>"
    ) in html
    assert "<em>Fears</em> <a" in html
    linked = [unquote(file) for file in re.findall('href="(.*?)"', html)]
    headings = [(folder / file).read_text("utf-8").splitlines()[0] for file in linked]
    assert headings == ["# The Mill", f"# {follower.name}", f"# {title}"]
    assert "By the **ford**." in (folder / "The Mill.md").read_text("utf-8")


def test_the_front_page_in_markdown_links_the_name_and_not_the_sentence(qapp, driver, tmp_path):
    driver.create("khorne", {"skill-loss": [1, 1]}, name="Grald")
    driver.play(Recount(driver.id, 5))
    folder = save_notes(evolve(driver.campaign, name="Winter"), tmp_path, lambda: None)
    index = (folder / "Winter.md").read_text("utf-8")
    assert re.search(r"- \*\*\[Grald\]\(Grald[^)]*\):\*\* One gift short of Daemon Prince", index)


def test_an_export_to_pass_on_tells_nothing_of_what_is_linked(driver, tmp_path):
    driver.create("khorne", {"skill-loss": [1, 1]})
    campaign = evolve(with_note(driver.campaign, driver.id), next_game=NextGame("SECRET plan"))
    story = Story((StoryLine(part=StoryPart.LAIR, text="A SECRET cave."),))
    campaign = campaign.with_subjects(evolve(campaign.subjects[driver.id], story=story))
    assert Export(campaign, driver.id).has_secrets
    export = Export(campaign, driver.id).without_secrets()
    export.save_note(tmp_path / "note.md")
    export.save_warband(tmp_path / "warband.toml")
    for name in ("note.md", "warband.toml"):
        text = (tmp_path / name).read_text("utf-8")
        assert "burn [[The Mill]]" in text and "SECRET" not in text
