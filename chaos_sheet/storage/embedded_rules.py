"""The rules and portraits embedded in a campaign file, which sheets refer to by content hash."""

import hashlib
import json
from base64 import b64decode, b64encode
from contextlib import suppress
from sys import intern
from typing import Any

from attrs import frozen
from cattrs import Converter

from chaos_sheet.domain.game import Game
from chaos_sheet.domain.games.registry import GENERAL, TABLE_FOLDERS, tables_of
from chaos_sheet.domain.sheets.sigil import Portrait
from chaos_sheet.engine.tables import Entry
from chaos_sheet.storage import compact_toml
from chaos_sheet.storage.converter import strict_converter
from chaos_sheet.storage.entries import read_entry
from chaos_sheet.storage.packs import plain_converter
from chaos_sheet.storage.short_forms import register_short_operations, register_short_throws

RULES = "rules"
PORTRAITS = "portraits"
_JPEG_SIGNATURE = b"\xff\xd8\xff"
Embedded = Entry | Portrait


@frozen
class _Picture:
    jpeg: str


class EmbeddedRules:
    """The embedded copies of one campaign file, and the converters that refer to them by key.

    Not thread-safe: `CampaignWriter` uses it under its own lock.
    """

    def __init__(self) -> None:
        self.used: dict[str, Embedded] = {}
        """The copies that the converters have read or written since the caller last reset this."""
        self.read: dict[str, Embedded] = {}
        """The copies read from the file, by the key that they have there."""
        self._keys: dict[int, tuple[Embedded, str]] = {}
        """Each copy and its key, by `id(copy)`. Holding the copy stops its id from being reused."""
        self._texts: dict[str, str] = {}
        self._converters: dict[str, Converter] = {}

    def converter(self, game: Game) -> Converter:
        """Returns the converter for a game's sheets, which stores rules and portraits as keys."""
        if game.id not in self._converters:
            converter = strict_converter(game.tables.vocabulary)
            self._converters[game.id] = converter
            converter.register_structure_hook_func(_is_embedded_type, self._find)
            converter.register_unstructure_hook_func(_is_embedded_type, self._use)
            register_short_throws(converter)
            if game.operations:
                register_short_operations(converter, game.operations)
        return self._converters[game.id]

    def read_rule(self, key: str, data: dict[str, Any]) -> None:
        """Reads one `[rules."key"]` section into `self.read`."""
        folder = key.partition("/")[0]
        ref = key.rpartition("@")[0]
        home, _, id = ref.rpartition("/")
        if folder not in TABLE_FOLDERS or not home:
            raise ValueError("expected a key like champions/rewards/frenzy@0123abcd")
        fields = {**data, "home": home, "id": id}
        self.read[key] = read_entry(plain_converter(folder), tables_of(folder).vocabulary, fields)

    def read_portrait(self, key: str, data: dict[str, Any]) -> None:
        """Reads one `[portraits.key]` section into `self.read`."""
        with suppress(ValueError):
            jpeg = b64decode(general_converter().structure(data, _Picture).jpeg)
            if jpeg.startswith(_JPEG_SIGNATURE):
                self.read[key] = Portrait(jpeg)
                return
        raise ValueError("jpeg: expected a JPEG picture in base64")

    def key(self, copy: Embedded) -> str:
        """Returns the key that a copy is saved under, which ends in a hash of its content."""
        if id(copy) not in self._keys:
            if isinstance(copy, Portrait):
                section = PORTRAITS
                key = hashlib.sha256(copy.jpeg).hexdigest()[:16]
                data = {"jpeg": b64encode(copy.jpeg).decode()}
            else:
                folder = copy.home.partition("/")[0]
                data = plain_converter(folder).unstructure(copy)
                del data["home"], data["id"]
                digest = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
                section = RULES
                key = f"{copy.ref}@{digest[:8]}"
            self._keys[id(copy)] = copy, key
            self._texts[key] = compact_toml.section((section, key), data)
        return self._keys[id(copy)][1]

    def text(self, copy: Embedded) -> str:
        """Returns a copy's section of the file, as TOML."""
        return self._texts[self.key(copy)]

    def _use(self, copy: Embedded) -> str:
        key = self.key(copy)
        self.used[key] = copy
        return key

    def _find(self, key: Any, kind: type) -> Embedded:
        copy = self.read.get(key) if isinstance(key, str) else None
        if copy is None:
            place = f"{PORTRAITS}.{key}" if kind is Portrait else f'{RULES}."{key}"'
            raise ValueError(f"the file has no [{place}]")
        if not isinstance(copy, kind):
            raise ValueError(f'"{key}" is not a {kind.__name__.lower()}')
        self.used[intern(key)] = copy
        return copy


def general_converter() -> Converter:
    """Returns the converter for values that belong to no game."""
    return plain_converter(GENERAL)


def _is_embedded_type(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Entry | Portrait)
