"""`python -m tests.doc_pictures [NAME…]` makes the manual's pictures, by playing the window off screen.

A name that ends in .fr is the same screen in French.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

from commandos.campaign.saving import CampaignFile
from tests.campaign.scenes import Club, shipped_text
from tests.ui.campaign.test_screen import Strategists

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
from PIL import Image

from commandos import file_types
from commandos.bots.play import bot_for
from commandos.engine.i18n import set_language
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.storage.bundled_scenarios import locate, stored_game
from commandos.ui.menu.screen import MenuScreen
from tests.contact_sheet import sheet
from tests.record_win import stored_seed
from tests.ui.players import Players
from tests.ui.tournament.test_the_day import nine_at_the_desk, type_in

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
FIXTURES = Path(__file__).parent / "fixtures"
IN_FRENCH = sorted(
    {
        name
        for page in FOLDER.parent.glob("*.fr.md")
        for name in re.findall(r"pictures/(\w+\.fr)", page.read_text("utf-8"))
    }
)
FILM, FILMED_ROUNDS, FILM_WIDTH, A_FRAME = "bridge", range(6, 15), 732, 0.24  # seconds of play, shown in a tenth


def won(mission):
    game = Mission(load_scenario(locate(mission)), stored_seed(mission))
    game.play(stored_game(locate(mission)).read_text(encoding="utf-8"), mission)
    return game


def in_round(mission, number):
    """Of its stored game, with two players."""
    whole = won(mission)
    game = whole.restarted(stored_seed(mission))
    for line in whole.orders:
        if game.turn >= number and game.acting is Side.PROTAGONIST and not game.in_set_up:
            break
        game.apply(game.read(line))
    return Players(game)


def point(players, spot):
    players.hover(players.pixel(spot))
    players.wait()
    return players


def zoom(players, factor, spot=None):
    board = players.screen.board
    board.camera = board.camera.zoomed(factor, players.pixel(spot) if spot else board.camera.rect.center)
    return players


def from_the_menu(*buttons):
    players = Players()
    players.press(*buttons)
    while isinstance(players.screen, MenuScreen) and players.screen.busy:  # with its thumbnails
        players.window.frame(0.1)
    players.pause()
    return players


def fixture(name):
    (game := file_types.open_game(FIXTURES / name, 1)).seat_bots()
    players = Players(game)
    players.wait()
    return players


def board():
    players = in_round("manor", 3)
    players.point_at("renard")
    players.press("run")
    return point(players, players.game.table.figures["renard"].at.ahead(80, 6).xy)


def night():
    players = in_round("gorge", 4)
    players.point_at("chacal")
    return point(players, players.game.table.figures["chacal"].at.ahead(70, 4).xy)


def captain():
    players = in_round("powder_store", 1)
    players.end_turn()
    players.press("group_round")
    players.hover(players.buttons["about"].rect.center)
    return players


def defence():
    players = from_the_menu("manor", "start", "edit", "heat")
    players.point_at("firmin")
    return players


def review():
    players = Players(won("powder_store"))
    players.wait()
    players.press("review")
    players.slide("time", 0.7)
    return players


def editor():
    players = from_the_menu("manor", "copy", "painted")
    players.point_at((20, 2))
    return players


def siege():
    """The bots play its first turns."""
    game = file_types.open_game(locate("siege"), 1)
    bots = {side: bot_for(game.KIND, side) for side in game.SIDES}
    game.seat_bots(*bots)
    while game.turn < 3 or game.automatic_order:
        game.apply_for_a_bot(game.automatic_order or bots[game.acting].order(game.bot_view(game.acting)))
    game.seat_bots()
    return Players(game)


def at_the_map(club):
    (kept := CampaignFile(Path(os.environ["COMMANDOS_HOME"], "war.json"), club.campaign)).save()
    (players := Strategists(kept)).wait()
    return players


def campaign():
    (players := at_the_map(Club(shipped_text("kingdoms")))).sit(0)
    return players


def operation():
    club = Club(shipped_text("operation"), players=("Alice",), bots=1, seed=4)
    (players := at_the_map(club.do("result 1-farmyard Alice hurt Pie alerts 2 bodies 1"))).read_on()
    return players


def squad():
    (players := operation()).press("portrait_renard")
    players.hover((5, 5))
    return players


def projector():
    players = nine_at_the_desk(Path(os.environ["COMMANDOS_HOME"]))
    players.press("pair")
    type_in(players, 2)
    players.press("projector", "add_-5", "add_-1", "start")
    return players


SCREENS = {
    "title": lambda: Players(at_the_title=True),
    "menu": lambda: from_the_menu("mill"),
    "shop": lambda: from_the_menu("mill", "start", "edit", "shop"),
    "projector": projector,
    "battle": siege,
    "match": lambda: zoom(fixture("match_in_play.json"), 1.4),
    **{each.__name__: each for each in (board, night, captain, defence, review, editor, campaign, operation, squad)},
}


def image_of(surface):
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def filmed():
    """The stored game's orders are given as a player would give them, once the last has been shown."""
    players, orders = zoom(in_round(FILM, FILMED_ROUNDS.start), 1.55, (13, 11)), won(FILM).orders
    window, session, game = players.window, players.screen.session, players.game
    players.send(pygame.WINDOWFOCUSGAINED)
    while game.turn in FILMED_ROUNDS and (game.acting or players.screen.playback.playing):
        playback = players.screen.playback
        if playback.halted:
            playback.skip()
        elif session.waiting and not playback.playing:
            if isinstance(order := game.read(orders[len(game.orders)]), Move) and game.acting is Side.PROTAGONIST:
                players.screen.input_mode._pick(order.figure)
            session.give(order)
        window.frame(A_FRAME)
        if not players.screen.covered:
            table = image_of(window.surface.subsurface(window.layout.board))
            yield table.resize((FILM_WIDTH, FILM_WIDTH * table.height // table.width), Image.Resampling.LANCZOS)


def film():
    frames = list(filmed())
    sample = Image.new("RGB", (FILM_WIDTH, 6 * frames[0].height))
    for n in range(6):
        sample.paste(frames[n * (len(frames) - 1) // 5], (0, n * frames[0].height))
    colours = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "play.gif", save_all=True, append_images=rest, duration=100, loop=0, optimize=True)


def make(name):
    if name == "play":
        film()
    elif name == "miniatures":
        pygame.font.init()
        image_of(sheet(17)).quantize(255).save(FOLDER / "miniatures.png", optimize=True)
    else:
        (players := SCREENS[name.removesuffix(".fr")]()).pause()
        players.wait()
        image_of(players.window.surface).quantize(255, Image.Quantize.FASTOCTREE).save(
            FOLDER / f"{name}.png", optimize=True
        )


if __name__ == "__main__":
    for picture in sys.argv[1:] or (*SCREENS, *IN_FRENCH, "miniatures", "play"):
        with tempfile.TemporaryDirectory() as os.environ["COMMANDOS_HOME"]:
            set_language("fr" if picture.endswith(".fr") else "en")
            make(picture)
