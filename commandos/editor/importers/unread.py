"""The files that players bring and we do not read: how each is known, and what to bring instead."""

from pathlib import Path

from attrs import frozen

from commandos.editor.importers.nodes import Node
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _


@frozen
class UnreadKind:
    what: str
    instead: str
    endings: str = ""  # of its name
    starts: tuple[bytes, ...] = ()
    tags: str = ""  # of its XML root
    keys: tuple[str, ...] = ()  # of its JSON root, or children of its XML root: it has all those of one of these


_AS_UVTT = N_("Export the map from there as Universal VTT.")
_AS_PICTURE = N_("Export the map as a PNG or JPEG picture, and drop that on the editor to draw over it.")
_AS_TILED = N_("Export the level as a Tiled map (.tmx), or as a picture to drop on the editor.")
_THE_MAP = N_("Import one of the maps (.tmx or .tmj) that go with it.")
_THE_SCENE = N_("In Foundry, right-click a scene, choose Export Data, and import that file.")
_THE_ROSTER = N_("Build a list with it in BattleScribe or New Recruit, and import that list (.rosz, .ros or .json).")
_THE_LIST = N_("Build the list in New Recruit, and export it from there.")
_EITHER = N_(
    "For a map, save the page as a PNG or JPEG picture, and drop that on the editor. For a list, export it from BattleScribe or New Recruit, or as a spreadsheet."
)

KINDS = (
    UnreadKind(N_("a Dungeondraft project"), _AS_UVTT, ".dungeondraft_map", keys=("header world",)),
    UnreadKind(
        N_("a Dungeon Alchemist project"), N_("Export the map from there for Foundry, or as Universal VTT."), ".dam"
    ),
    UnreadKind(N_("an export for Roll20"), _AS_UVTT, starts=(b"!dungeonalchemist",)),
    UnreadKind(N_("an export for Fantasy Grounds"), _AS_UVTT, keys=("occluders",)),
    UnreadKind(N_("a Wonderdraft project"), _AS_PICTURE, ".wonderdraft_map"),
    UnreadKind(N_("a Dungeon Scrawl project"), _AS_PICTURE, ".ds"),
    UnreadKind(N_("an Inkarnate file"), _AS_PICTURE, ".ink .inkarnate"),
    UnreadKind(N_("an Owlbear Rodeo file"), _AS_PICTURE, ".owlbear .ob2"),
    UnreadKind(N_("a MapTool file"), _AS_PICTURE, ".rpmap .cmpgn"),
    UnreadKind(N_("a Campaign Cartographer map"), _AS_PICTURE, ".fcw"),
    UnreadKind(N_("a One Page Dungeon"), _AS_PICTURE, keys=("rects doors",)),
    UnreadKind(
        N_("an LDtk project or level"), _AS_TILED, ".ldtk .ldtkl", keys=("__header__", "layerInstances", "defs levels")
    ),
    UnreadKind(N_("an Ogmo project or level"), _AS_PICTURE, ".ogmo .oel .oep", keys=("ogmoVersion",)),
    UnreadKind(
        N_("a Tiled tileset"), _THE_MAP, ".tsx .tsj", tags="tileset", keys=("tilewidth tilecount", "tilewidth image")
    ),
    UnreadKind(N_("a Tiled template"), _THE_MAP, ".tx .tj", tags="template", keys=("type object",)),
    UnreadKind(N_("a Tiled world"), _THE_MAP, ".world", keys=("onlyShowAdjacentMaps", "type maps", "type patterns")),
    UnreadKind(N_("a Tiled project"), _THE_MAP, ".tiled-project .tiled-session", keys=("folders extensionsPath",)),
    UnreadKind(N_("a Foundry actor"), _THE_LIST, keys=("prototypeToken", "token items data", "system items")),
    UnreadKind(N_("a Foundry item or journal"), _THE_SCENE, keys=("system effects", "data effects", "pages flags")),
    UnreadKind(
        N_("a Foundry module, adventure or compendium"),
        _THE_SCENE,
        ".db .ldb .fvttadv",
        keys=("packs", "scenes actors"),
    ),
    UnreadKind(N_("a BattleScribe catalogue"), _THE_ROSTER, ".cat .catz", tags="catalogue", keys=("catalogue",)),
    UnreadKind(N_("a BattleScribe game system"), _THE_ROSTER, ".gst .gstz", tags="gameSystem", keys=("gameSystem",)),
    UnreadKind(N_("a BattleScribe repository"), _THE_ROSTER, ".bsi .bsr", tags="dataIndex"),
    UnreadKind(N_("an Old World Builder list"), _THE_LIST, ".owb.json", keys=("game army",)),
    UnreadKind(N_("a PDF"), _EITHER, starts=(b"%PDF",)),
    UnreadKind(N_("a word processor’s document"), _EITHER, ".doc .docx .odt .rtf .pages"),
    UnreadKind(N_("a web page"), _EITHER, ".html .htm", (b"<!doctype html", b"<html")),
    UnreadKind(
        N_("a picture in another format than PNG, JPEG or WebP"),
        _AS_PICTURE,
        ".gif .bmp .tif .tiff .heic .heif .avif .svg .psd .xcf .kra",
        tags="svg",
    ),
    UnreadKind(N_("a video"), _AS_PICTURE, ".webm .mp4 .m4v"),
)


def _refusal(kind: UnreadKind) -> Refusal:
    return Refusal(_("This is {what}, which cannot be imported. {instead}", what=_(kind.what), instead=_(kind.instead)))


def refuse_by_name(path: Path) -> None:
    """Before it is read, since a project may be larger than anything that we take."""
    for kind in KINDS:
        if path.name.lower().endswith(tuple(kind.endings.split())):
            raise _refusal(kind)


def refuse_by_content(content: bytes | Node) -> None:
    for kind in KINDS:
        if isinstance(content, bytes):
            is_one = content[:100].lstrip().lower().startswith(tuple(start.lower() for start in kind.starts))
        else:
            is_one = content.tag in kind.tags.split() or any(all(map(content.has, keys.split())) for keys in kind.keys)
        if is_one:
            raise _refusal(kind)
