"""What a player may be called, and all that follows when he changes his name."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from commandos.campaign.journal import Journal, JournalEntry
from commandos.campaign.rulebook import Verb
from commandos.campaign.world import AnyWorld
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.parsing import fold


def reserved(referee_words: Sequence[str]) -> tuple[str, ...]:
    """What a line could not tell from a player's name."""
    return *referee_words, "draw", "neutral"


def check_names(names: Iterable[str], referee_words: Sequence[str]) -> None:
    taken, barred = [fold(name) for name in names], reserved(referee_words)
    if len(set(taken)) < len(taken) or not set(taken).isdisjoint(barred):
        raise Refusal(_("Each player needs a name of his own, and none of these: {words}.", words=", ".join(barred)))


def rename(world: AnyWorld, journal: Journal, verbs: Iterable[Verb[Any]], seat: int, name: str) -> None:
    """The journal's lines take the new name, so that they can be played again. The news that is past keeps the old."""
    player = world.players[seat]
    if name == player.name:
        raise Refusal(_("{player} has that name already.", player=name))
    places = {verb.word: verb.player_at for verb in verbs if verb.player_at}

    def follow(given: JournalEntry) -> JournalEntry:
        at = places.get(given.words[0]) if given.seat is not None else None
        words = (name if n == at and fold(word) == fold(player.name) else word for n, word in enumerate(given.words))
        return evolve(given, words=tuple(words))

    journal.lines, journal.waiting = list(map(follow, journal.lines)), list(map(follow, journal.waiting))
    formerly = tuple(each for each in (*player.formerly, player.name) if each != name)
    world.players[seat] = evolve(player, name=name, formerly=formerly)
    world.add_news(None, N_("{player} is now called {name}."), player=player.name, name=name)
