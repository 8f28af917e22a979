"""A pack: a mission, its pictures and a defence, in one zip file. Each part is read as strictly as its own file would be."""

import hashlib
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from attrs import evolve, field, frozen

from commandos.challenges import limits
from commandos.challenges.defence import defence_of, lay_defence
from commandos.challenges.formats import LABEL, Seed, as_a_name, as_toml, decoder
from commandos.engine import kinds
from commandos.engine.errors import BadFile, Refusal, quote
from commandos.engine.i18n import _
from commandos.games.mission.challenge import Challenge
from commandos.games.mission.combat.armoury import HAND_WEAPON
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.looting import kit_of
from commandos.games.mission.saving import self_contained
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Scenario, Side
from commandos.games.mission.scenario.writer import write_scenario
from commandos.storage import named_pictures
from commandos.storage.archives import unzipped, zipped
from commandos.storage.files import check_size, decode, read_bytes
from commandos.storage.pictures import LARGEST_PICTURE, pixels_in
from commandos.storage.toml_lines import FORMAT, Faults, read_document
from commandos.storage.toml_read import Id

_MISSION, _DEFENCE = "mission.toml", "defence.orders"
_TEXTS = (LABEL, _MISSION, _DEFENCE)
_PICTURE = re.compile(r"[\w-]{1,60}\.(png|jpe?g|webp)")


@frozen
class StolenKit:
    """What a figure's kit owes to earlier missions."""

    figure: Id
    pieces: tuple[Id, ...]


@frozen
class Label:
    """All but the defender's name is for a campaign's battle."""

    defender: str = field(default="", converter=as_a_name)
    raider: str = field(default="", converter=as_a_name)
    campaign: str = field(default="", converter=as_a_name)
    battle: str = field(default="", converter=as_a_name)
    seed: Seed = Seed(0)
    loot: tuple[StolenKit, ...] = ()
    kind: str = kinds.PACK
    format: int = FORMAT


@frozen
class Pack:
    data: bytes = field(repr=False)  # its file
    digest: str
    label: Label
    scenario: Scenario
    defence: tuple[str, ...]

    def game(self, seed: int) -> Mission:
        """A campaign's battle keeps its own dice."""
        label = self.label
        game = Mission(self.scenario, label.seed if label.battle else seed)
        for each in label.loot if label.battle else ():
            game.state.figures[each.figure].loot = each.pieces
        game.players = {Side.PROTAGONIST: label.raider} if label.raider else {}
        game.take_up(Challenge(self.digest, self.defence, label.defender, label.campaign, label.battle))
        return game


def make_pack(game: Mission, label: Label, name: str) -> Pack:
    """Of its mission, and of its defence as it was set up. It is read back, so a friend's program will take it."""
    if game.challenge:
        raise Refusal(_("This is a challenge already. Send its own pack on."))
    whole = self_contained(game.scenario)
    weapons = tuple(each for each in whole.weapons if each.id != HAND_WEAPON)  # which no file may define
    scenario, pictures = named_pictures.numbered(evolve(whole, weapons=weapons, lessons=()))
    texts = as_toml(label, kinds.PACK), write_scenario(scenario), defence_of(game)
    return read_pack(zipped(dict(zip(_TEXTS, map(str.encode, texts), strict=True)) | pictures), name)


def load_pack(path: Path) -> Pack:
    return read_pack(read_bytes(path, limits.LARGEST_PACK), str(path))


def read_pack(data: bytes, name: str) -> Pack:
    check_size(len(data), name, limits.LARGEST_PACK)
    try:
        members = _members(data)
    except Refusal as why:
        raise BadFile.of(name, why) from None
    label_file, mission_file, defence_file = (f"{name}/{each}" for each in _TEXTS)
    document = read_document(decode(members[LABEL], label_file), label_file)
    pictures = {each: held for each, held in members.items() if each not in _TEXTS}
    scenario = read_scenario(decode(members[_MISSION], mission_file), mission_file, pictures=pictures)
    game = Mission(evolve(scenario, lessons=()))  # a lesson fixes dice, and holds the bot back
    label = decoder().decode(document, Label, partial(_loot_faults, game))
    lay_defence(game, decode(members[_DEFENCE], defence_file), defence_file)
    return Pack(data, _digest(label, members), label, game.scenario, tuple(game.orders))


def _room_for(member: str) -> int:
    return limits.LARGEST_TEXT if member in _TEXTS else LARGEST_PICTURE if _PICTURE.fullmatch(member) else 0


def _members(data: bytes) -> dict[str, bytes]:
    members = unzipped(data, _room_for, limits.MOST_MEMBERS, limits.LARGEST_PACK)
    if missing := [each for each in _TEXTS if each not in members]:
        raise Refusal(_("It lacks {name}, so it is not a pack. Ask for it again.", name=quote(missing[0])))
    if sum(map(pixels_in, members.values())) > limits.MOST_PIXELS:
        raise Refusal(
            _(
                "Its pictures have over {limit} million pixels in all. Make them smaller.",
                limit=limits.MOST_PIXELS // 10**6,
            )
        )
    return members


def _loot_faults(game: Mission, label: Label) -> Faults:
    for n, each in enumerate(label.loot):
        figure = game.state.figures.get(each.figure)
        if not (figure and set(each.pieces) <= {piece.id for piece in kit_of(figure)}):
            yield ("loot", n), _("No figure of this mission carries that loot. Ask for the pack again.")


def _digest(label: Label, members: Mapping[str, bytes]) -> str:
    """Of all but the names on its label, so that a player can be renamed while his pack is out."""
    nameless = as_toml(Label(battle=label.battle, seed=label.seed, loot=label.loot), kinds.PACK).encode()
    listed = (f"{name} {hashlib.sha256(data).hexdigest()}\n" for name, data in {**members, LABEL: nameless}.items())
    return hashlib.sha256("".join(sorted(listed)).encode()).hexdigest()[:32]
