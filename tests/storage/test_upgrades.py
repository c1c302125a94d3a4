"""All that the first release stored opens whole. Its files, in format-1, are never remade."""

import json
import re
import shutil

import attrs
import pytest
import tomli
from attrs import evolve

from chaos_sheet.bundled import MANUAL
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.domain.campaign import CampaignPacks
from chaos_sheet.domain.games.champions import enums, table_ids
from chaos_sheet.domain.games.champions.commands.remove_reward import remove_reward
from chaos_sheet.domain.games.champions.enums import StepKind
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.history.fingerprint import fingerprint
from chaos_sheet.domain.history.telling import tell
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.domain.wfrp.effects import Add
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.engine.tables import Entry
from chaos_sheet.storage import upgrades
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.backups import Reason
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.campaign_reader import read_campaign
from chaos_sheet.storage.files import FileError
from chaos_sheet.storage.pack_archives import read_archive
from chaos_sheet.storage.packs import read_pack
from tests.helpers import (
    FORMAT_1,
    load_campaign,
    new_document,
    one_row_table,
    save_campaign,
    write_pack,
)

EVERY_GAME = pytest.mark.parametrize("game", GAMES)
DECLINED = json.loads((FORMAT_1 / "declined.json").read_text("utf-8"))


def copy_of(game, tmp_path):
    return shutil.copy(FORMAT_1 / f"{game}.toml", tmp_path / "old.toml")


def with_declined(game, tmp_path):
    """The campaign as it was saved after declining what the pack "My tables" changes."""
    text = (FORMAT_1 / f"{game}.toml").read_text("utf-8")
    for id, keys in DECLINED[game].items():
        text = text.replace(f"[{game}.{id}]\n", f"[{game}.{id}]\nkept = {json.dumps(keys)}\n")
    (tmp_path / "old.toml").write_text(text, "utf-8")
    return tmp_path / "old.toml"


def opened(path):
    document = new_document()
    document.open(path)
    return document


def offered(document, game):
    refs = {key.partition("@")[0] for keys in DECLINED[game].values() for key in keys}
    changes = document.outdated(document.campaign.subjects[id] for id in DECLINED[game])
    return {change.old.ref for change in changes} & refs


def test_every_earlier_format_has_an_upgrade_and_every_format_has_files_to_test_it():
    assert list(upgrades.UPGRADES) == list(range(1, upgrades.FORMAT))
    for format in (*upgrades.UPGRADES, upgrades.FORMAT):
        folder = FORMAT_1.with_name(f"format-{format}")
        assert all((folder / f"{game}.toml").exists() for game in GAMES)


@EVERY_GAME
def test_the_sheets_are_the_same_before_and_after_the_upgrade(game, tmp_path):
    def sheets(campaign):
        return [
            (
                GAMES[game].history.items(campaign, id),
                [GAMES[game].sheets.sheet(campaign, id, use) for use in SheetPurpose],
            )
            for id in campaign.subjects
        ]

    file = CampaignFile(copy_of(game, tmp_path))
    before = file.load()
    file.save(before)
    assert tomli.loads(file.path.read_text("utf-8"))["format"] == upgrades.FORMAT
    after = load_campaign(file.path)
    assert (after, sheets(after)) == (before, sheets(before))
    exported = [GAMES[game].sheets.export(after, subject.id) for subject in after.under(None)]
    released = json.loads((FORMAT_1 / f"{game}.json").read_text("utf-8"))
    for now, then in zip(json.loads(json.dumps(exported)), released, strict=True):
        assert without_wording({key: now[key] for key in then}) == without_wording(then)


def test_the_chronicle_knows_an_old_campaigns_deaths_and_successions():
    passages = tell(load_campaign(FORMAT_1 / "champions.toml"))
    sentences = [sentence.text for passage in passages for sentence in passage.sentences]
    assert "Vurmula Grave-Breath was slain." in sentences
    assert "Xyrakh the Oath-Twister was slain, but rose again as a Skeleton Champion." in sentences
    assert not re.search("passes to an heir|leaves nothing|weighed him:", " ".join(sentences))


NEW_OR_REWORDED = ("looks", "attacks", "injuries", "wounds_left", "cannot_cast")


def without_wording(exported):
    """Leaves out what is composed afresh, and so may be better put than it was."""
    kept = {key: value for key, value in exported.items() if key not in NEW_OR_REWORDED}
    if "heroes" in kept:
        kept["heroes"] = [without_wording(hero) for hero in kept["heroes"]]
    if "retinue" in kept:
        kept["retinue"] = [without_wording(follower) for follower in kept["retinue"]]
    if "retinue" in kept or "role" in kept:
        armed = [attack for attack in exported["attacks"] if attack["name"] != "Unarmed"]
        kept["attacks"] = sorted((attack["hit"], attack["damage"]) for attack in armed)
    elif "attacks" in exported:
        kept["attacks"] = exported["attacks"]
    return kept


def test_the_old_file_is_backed_up_before_its_first_save_and_only_then(tmp_path):
    file = CampaignFile(copy_of("citadel", tmp_path))
    campaign = file.load()
    assert BackupStore().listed() == []
    for day in (2, 3):
        file.save(evolve(campaign, day=day))
    [backup] = BackupStore().listed(file.path)
    assert backup.label.reason is Reason.UPGRADED
    assert backup.read() == (FORMAT_1 / "citadel.toml").read_bytes()


def test_without_that_backup_the_old_file_is_left_alone(tmp_path, home):
    home.mkdir()
    (home / "backups").write_text("In the way.")
    file = CampaignFile(copy_of("citadel", tmp_path))
    with pytest.raises(FileError, match="backups"):
        file.save(file.load())
    assert file.path.read_bytes() == (FORMAT_1 / "citadel.toml").read_bytes()


def test_old_backups_and_recovery_files_open(qapp, home):
    for name, folder in (("backup", home / "backups" / "any"), ("recovery", home / "recovery")):
        folder.mkdir(parents=True)
        shutil.copy(FORMAT_1 / f"{name}.toml.gz", folder)
    [backup] = BackupStore().listed()
    [rescued] = BackupStore().rescue()
    assert (backup.label.reason, rescued.label.reason) == (Reason.SAVED, Reason.UNSAVED)
    for each in (backup, rescued):
        document = new_document()
        document.restore(each)
        assert document.campaign == load_campaign(FORMAT_1 / "citadel.toml")


def test_an_old_pack_and_its_shared_file_open():
    pack = read_pack(FORMAT_1 / "packs" / "My tables")
    shared = read_archive(FORMAT_1 / "shared.chaospack")
    assert (len(pack.files), pack.unreadable) == (6, {})
    assert [file.entries for file in shared] == [file.entries for file in pack.files]


def test_an_old_campaign_keeps_the_packs_that_it_had_and_gains_no_new_one(qapp, home, tmp_path):
    for name in ("Grimdark", "My tables", "Zed"):
        write_pack(home / "packs" / name, {"champions/t": one_row_table()})
    pack_editor = PackEditor(new_document())
    pack_editor.new_pack("Later")
    pack_editor.autosave.save()
    path = copy_of("citadel", tmp_path)
    path.write_bytes(b'packs_off = ["Grimdark"]\n' + path.read_bytes())
    assert load_campaign(path).packs == CampaignPacks(("My tables", "Zed"), "My tables")


@EVERY_GAME
def test_what_was_declined_in_format_1_stays_declined_until_it_changes(qapp, game, home, tmp_path):
    shutil.copytree(FORMAT_1 / "packs", home / "packs")
    assert offered(opened(copy_of(game, tmp_path)), game)
    document = opened(with_declined(game, tmp_path))
    assert offered(document, game) == set()
    document.save()
    assert "format-1" not in document.file.path.read_text("utf-8")
    assert offered(opened(document.file.path), game) == set()
    for path in (home / "packs").rglob("*.toml"):
        path.write_bytes(path.read_bytes().replace(b"meaner", b"kinder"))
    assert offered(opened(document.file.path), game)


def test_it_stays_declined_though_the_pack_was_away_during_the_upgrade(qapp, home, tmp_path):
    path = with_declined("champions", tmp_path)
    campaign = opened(path).campaign
    save_campaign(evolve(campaign, packs=CampaignPacks(("My tables",))), path)
    shutil.copytree(FORMAT_1 / "packs", home / "packs")
    assert offered(opened(path), "champions") == set()


def test_a_fingerprint_outlives_the_renaming_of_a_class_and_the_adding_of_a_key(library):
    @attrs.frozen(kw_only=True)
    class Renamed(Add):
        added_later: int = 0

    strength = library.entry(f"{table_ids.REWARDS}/strength", Entry)
    effects = [
        Renamed(**attrs.asdict(effect, recurse=False)) if isinstance(effect, Add) else effect
        for effect in strength.effects
    ]
    assert fingerprint(evolve(strength, effects=tuple(effects))) == fingerprint(strength)


def test_a_stored_fingerprint_never_changes():
    [gods] = (
        f for f in read_pack(FORMAT_1 / "packs" / "My tables").files if f.id == table_ids.GODS
    )
    assert fingerprint(gods.entries[0]) == "c62013aa"


def test_no_rule_reads_a_steps_title(monkeypatch):
    campaign = load_campaign(FORMAT_1 / "champions.toml")
    grakhash = campaign.subjects["grakhash-37"]
    reward = next(step for step in grakhash.steps if step.kind is StepKind.REWARD)
    before = remove_reward(campaign, grakhash.id, reward.seq).campaign
    for kind in StepKind:
        monkeypatch.setitem(enums.STEP_TITLES, kind, "In other words")
    assert remove_reward(campaign, grakhash.id, reward.seq).campaign == before


def test_a_spare_gift_is_known_by_a_key_and_not_by_its_note(tmp_path):
    path = tmp_path / "spare.toml"
    save_campaign(load_campaign(FORMAT_1 / "spare.toml"), path)
    path.write_bytes(path.read_bytes().replace(b'"Spare"', b'"En trop"'))
    [champion] = load_campaign(path).under(None)
    faces = [gift for gift in champion.state.of_kind(Kind.GIFT) if gift.name == "Face of Khorne"]
    assert [champion.state.is_spare(face) for face in faces] == [False, True]


def test_the_new_format_is_at_most_three_fifths_the_size(tmp_path):
    old = (FORMAT_1 / "champions.toml").read_text("utf-8")
    save_campaign(load_campaign(FORMAT_1 / "champions.toml"), tmp_path / "new.toml")
    new = (tmp_path / "new.toml").read_text("utf-8")
    # The copies of the rules are much of a small campaign, and next to nothing of a large one.
    assert new.index("\n[rules.") <= 0.6 * old.index("\n[rules.")


def test_the_sample_in_the_manual_is_what_the_app_writes(tmp_path):
    sample = re.search(
        r"```toml\n(.*?)```", (MANUAL / "campaign-files.md").read_text("utf-8"), re.S
    )[1]
    path = tmp_path / "sample.toml"
    save_campaign(read_campaign(path, sample.encode()).campaign, path)
    assert path.read_text("utf-8") == re.sub(r"(?m) +# .*$", "", sample)
