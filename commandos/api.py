"""For other programs: launch a mission with their own characters, have it played, and read its result."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from attrs import Factory, frozen

from commandos.bots.play import play_out
from commandos.campaign import characters, hook
from commandos.campaign.characters import Boon, Effect, Loot
from commandos.campaign.hook import Debrief, debrief, is_over
from commandos.campaign.notation import read_name
from commandos.engine.errors import BadFile, Fault, Refusal
from commandos.engine.events import narrate, plain_log
from commandos.engine.i18n import _, chosen_language
from commandos.engine.parsing import choose
from commandos.games import game_files
from commandos.games.mission.game import Mission
from commandos.games.mission.report import facts
from commandos.games.mission.scenario.reader import load_scenario, read_stat_changes
from commandos.games.mission.scenario.schema import Side, StatChanges
from commandos.storage import saves
from commandos.storage.bundled_scenarios import locate

__all__ = [
    "BadFile",
    "Boon",
    "Character",
    "Debrief",
    "Loot",
    "Refusal",
    "Side",
    "copy",
    "debrief",
    "give",
    "is_over",
    "launch",
    "legal_orders",
    "load",
    "play_by_bots",
    "play_on_board",
    "save",
    "state",
    "view",
]


@frozen
class Character:
    name: str
    profile: str = ""  # with none, he has the profile of the part that he plays
    stats: Mapping[str, int] = Factory(dict)  # which replace the profile's
    effects: tuple[Boon, ...] = ()
    loot: Loot = Loot()


def _checked(character: Character) -> characters.Character:
    if character.stats and not character.profile:
        raise Refusal(_("{name} has stats but no profile. Name the profile that they change.", name=character.name))
    return characters.Character(
        read_name(character.name),
        character.profile,
        StatChanges(read_stat_changes(dict(character.stats))),
        tuple(Effect(choose(boon, {each.value: each for each in Boon})) for boon in character.effects),
        character.loot,
    )


def launch(scenario: str | Path, cast: Mapping[str, Character] | None = None, seed: int = 1) -> Mission:
    """`scenario` is a file or a shipped id, and `cast` is by the ids of its figures."""
    actors = {part: _checked(character) for part, character in (cast or {}).items()}
    return hook.launch(load_scenario(locate(str(scenario))), actors, seed)


def give(game: Mission, orders: str) -> list[str]:
    """Play lines of orders, as far as the first bad one. Returns the new lines of the log."""
    told = len(list(game.lines()))
    game.play(orders, "<orders>")
    return [line.text for line in game.lines()][told:]


def state(game: Mission) -> dict[str, Any]:
    """As `run --json` prints it."""
    return dict(json.loads(json.dumps(game.report())))


def view(game: Mission, side: Side | str) -> dict[str, Any]:
    """What that side knows, shaped like `state`."""
    seen = game.view(side := choose(side, {each.value: each for each in Side}))
    told = plain_log(game.log(side), partial(narrate, view=seen))
    return dict(
        json.loads(
            json.dumps({"turn": game.turn, "ending": game.ending, **facts(seen), **game.result(), "events": told})
        )
    )


def legal_orders(game: Mission) -> list[str]:
    """Lines that `give` accepts now, each by itself: every order with no free point, and a spread of the others."""
    return list(map(str, game.legal_orders()))


def copy(game: Mission) -> Mission:
    """A game that goes on apart. It has the same dice to come."""
    return game.copy()


def play_by_bots(game: Mission) -> Mission:
    """From wherever it stands to its end."""
    return play_out(game)


def play_on_board(game: Mission, bots: tuple[Side, ...] = ()) -> Mission:
    """Returns the game as it stands when the window closes."""
    from commandos.ui.window import ApiOwner, open_window

    game.seat_bots(*bots)
    if not open_window(game, chosen_language(), owner := ApiOwner(game)):
        raise Refusal(_("There is no display to open the board on."))
    played: Mission = owner.game
    return played


def save(game: Mission, path: str | Path) -> None:
    """It replaces only a mission's save, which it keeps as `.bak`."""
    path = Path(path)
    if path.is_file() and path.stat().st_size and saves.kind_of(path) != Mission.KIND:
        raise BadFile([Fault(str(path), None, _("This file holds something else. Choose another name."))])
    game_files.save(game, path)


def load(path: str | Path) -> Mission:
    game: Mission = game_files.load(Path(path), Mission.KIND)
    return game
