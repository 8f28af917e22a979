"""A figure's own picture: in files, in the editor, in saves and campaigns, on the table and under fog."""

import base64
import shutil

import pygame
import pytest
from attrs import evolve
from PIL import Image

from commandos.campaign import hook
from commandos.campaign.characters import Character
from commandos.campaign.saving import CampaignFile
from commandos.editor.draft import Draft
from commandos.editor.rosters import copy_roster, load_roster
from commandos.editor.warbands import mustered, usual_picks
from commandos.engine.errors import BadFile
from commandos.games import game_files
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.storage import picture_store, saves
from commandos.storage.pictures import LARGEST_PICTURE, Picture
from commandos.ui.art.fighters import figure_sprite, miniature_of
from commandos.ui.art.miniatures import Pose, sprite
from tests.campaign.scenes import Club
from tests.games.mission.scenes import commando, entry, guard, mission_text, options
from tests.storage.saved_games import STORY, theft

BAND = 'roster = "Band"\n# mine\n[[fighter]]\nid = "a"\nprofile = "elf"\npicture = "fox.png"\n'


def painted(path, top="red"):
    image = Image.new("RGB", (60, 60), "blue")
    image.paste(top, (0, 0, 60, 30))
    path.parent.mkdir(exist_ok=True)
    image.save(path)
    return path.read_bytes()


@pytest.fixture
def written(tmp_path):
    def write(*pieces):
        painted(tmp_path / "fox.png")
        painted(tmp_path / "guard.png", "green")
        (path := tmp_path / "m.toml").write_text(mission_text(*pieces), "utf-8")
        return path

    return write


def pixels(image):
    return pygame.image.tobytes(image, "RGBA")


@pytest.mark.parametrize(
    ("name", "mend"),
    [
        ("no.png", "Check its name"),
        ("../a.png", "Put it in that folder"),
        ("m.toml", "Save it again"),
        ("big", "8 MB"),
        ("wide.png", "4 million"),
    ],
)
def test_a_bad_one_is_refused_at_its_line(name, mend, written, tmp_path):
    (tmp_path / "big").write_bytes(bytes(LARGEST_PICTURE + 1))
    Image.new("1", (2001, 2000)).save(tmp_path / "wide.png")
    path = written(commando(2, 2), guard(picture=name))
    line = next(n for n, text in enumerate(path.read_text("utf-8").split("\n"), 1) if text.startswith("picture"))
    with pytest.raises(BadFile, match=f"m.toml:{line}:.*{mend}"):
        load_scenario(path)


def test_the_editor_takes_it_along_and_writes_over_no_other(written, tmp_path):
    draft = Draft.open(written(commando(2, 2, picture="fox.png"), guard(picture="guard.png")))
    other = painted(tmp_path / "new" / "fox.png", "white")
    draft.save(tmp_path / "new" / "copy.toml")
    found = [(each.name, each.data) for each in load_scenario(tmp_path / "new" / "copy.toml").pictures[1:]]
    assert found == [
        ("copy.png", (tmp_path / "fox.png").read_bytes()),
        ("guard.png", (tmp_path / "guard.png").read_bytes()),
    ]
    assert (tmp_path / "new" / "fox.png").read_bytes() == other


def test_a_warband_brings_its_own_from_wherever_it_is_copied(written, tmp_path):
    scenario = load_scenario(written(commando(2, 2)))
    (source := tmp_path / "band.toml").write_text(BAND)
    painted(tmp_path / "taken" / "fox.png", "white")
    (tmp_path / "free").mkdir()
    for folder in ("free", "taken"):
        copy_roster(source, copy := tmp_path / folder / "band.toml")
        cast = mustered(scenario, roster := load_roster(copy), usual_picks(scenario, roster, Side.PROTAGONIST))
        assert Mission(cast).table.figures["fox"].picture.data == (tmp_path / "fox.png").read_bytes()
    assert (tmp_path / "free" / "band.toml").read_text() == BAND


def test_a_named_save_holds_it_once_even_for_a_bodyguard(written, tmp_path):
    ally = entry("[[ally]]", id="bob", profile="human", picture="guard.png") + entry("[allowance]", antagonist=200)
    game = Mission(load_scenario(written(commando(2, 2, picture="fox.png"), guard(), ally, options("fog"))))
    game.play("buy bodyguard\nready\nready", "")
    game_files.save(game, path := tmp_path / "game.json")
    for name, file in (("fox", "fox.png"), ("bob", "guard.png")):
        data = (tmp_path / file).read_bytes()
        assert path.read_bytes().count(base64.b64encode(data)) == 1
        assert game_files.load(path).table.figures[name].picture == Picture(file, data)


def test_without_its_folder_an_autosave_warns_and_draws_his_body(written, tmp_path):
    game = Mission(load_scenario(written(commando(2, 2, picture="fox.png"))))
    saves.write_save(path := tmp_path / "auto.json", game.KIND, game.unstructure(), pictures_apart=True)
    assert game_files.load(path).table.figures["fox"].picture.data
    shutil.rmtree(tmp_path / picture_store.FOLDER)
    fox = (game := game_files.load(path)).table.figures["fox"]
    assert "fox.png" in picture_store.warnings(path, game.pictures)[0].message
    assert miniature_of(fox) == miniature_of(evolve(fox, picture=Picture()))


def test_a_campaign_keeps_it_for_whoever_plays_the_part(tmp_path):
    campaign, own = Club(STORY, raid=theft()).campaign, Picture("fox.png", painted(tmp_path / "fox.png"))
    name, raid = next(iter(campaign.world.missions.items()))
    campaign.world.missions[name] = evolve(raid, commandos=(evolve(raid.commandos[0], picture=own),))
    CampaignFile(path := tmp_path / "campaign.json", campaign).save()
    opened = CampaignFile.open(path)
    assert own in opened.pictures
    game = hook.launch(opened.campaign.world.missions[name], {(part := raid.commandos[0].id): Character("Zoé")})
    assert game.table.figures[part].picture == own


@pytest.mark.parametrize(
    ("worn", "seen"), [(["", ""], ""), (["guard.png", ""], ""), (["guard.png", "guard.png"], "guard.png")]
)
def test_under_fog_a_disguise_looks_like_most_sentries(worn, seen, written):
    guards = [guard(20, 20 + 9 * n, name=f"g{n}", **{"picture": each} if each else {}) for n, each in enumerate(worn)]
    game = Mission(load_scenario(written(commando(24, 20, disguised=True, picture="fox.png"), *guards, options("fog"))))
    game.play("dice disguise always 1\nready\nready", "")
    view = game.view(Side.ANTAGONIST)
    assert [each.picture.name for each in view.strangers] == [seen]
    assert "fox.png" not in [each.picture.name for each in view.figures.values()]


def test_it_turns_with_him_and_his_posture_still_shows(written):
    fox = Mission(load_scenario(written(commando(2, 2, picture="fox.png", facing="east")))).table.figures["fox"]
    x, y = (image := figure_sprite(fox, 30)).get_rect().center
    assert image.get_at((x + 12, y)).r > 200 and image.get_at((x - 12, y)).b > 200
    poses = Pose.STANDING, Pose.CRAWLING, Pose.SWIMMING, Pose.KNOCKED_DOWN, Pose.DEAD, Pose.BOUND
    assert len({pixels(sprite(miniature_of(fox), pose, 0, 13)) for pose in poses}) == len(poses)
    assert pixels(figure_sprite(evolve(fox, disguised=True), 30)) != pixels(image)
