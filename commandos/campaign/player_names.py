"""What a player may be called, and all that follows when he changes his name."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from commandos.campaign.journal import Journal, JournalEntry
from commandos.campaign.notation import REFEREE_WORDS
from commandos.campaign.rulebook import Verb
from commandos.campaign.world import AnyWorld, News
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.parsing import fold

RESERVED = (*REFEREE_WORDS, "draw", "neutral")  # what a line could not tell from a player's name


def check_names(names: Iterable[str]) -> None:
    taken = [fold(name) for name in names]
    if len(set(taken)) < len(taken) or not set(taken).isdisjoint(RESERVED):
        raise Refusal(_("Each player needs a name of his own, and none of these: {words}.", words=", ".join(RESERVED)))


def _check_new_name(world: AnyWorld, seat: int, name: str, is_posted: bool) -> None:
    others = [each for n, each in enumerate(world.players) if n != seat]
    check_names([name, *(each.name for each in others)])
    if name == world.players[seat].name:
        raise Refusal(_("{player} has that name already.", player=name))
    for other in (each for each in others if is_posted and fold(name) in map(fold, each.formerly)):
        message = _(
            "{player} was called {name}, and a page that has gone out may still call him so. Choose another name.",
            player=other.name,
            name=name,
        )
        raise Refusal(message)


def rename(world: AnyWorld, journal: Journal, verbs: Iterable[Verb[Any]], seat: int, name: str) -> None:
    """The journal's lines take the new name, so that they can be played again. The news that is past keeps the old."""
    _check_new_name(world, seat, name, is_posted=bool(journal.post.secret))
    player = world.players[seat]
    places = {verb.word: verb.player_at for verb in verbs if verb.player_at}

    def follow(given: JournalEntry) -> JournalEntry:
        at = places.get(given.words[0]) if given.seat is not None else None
        words = (name if n == at and fold(word) == fold(player.name) else word for n, word in enumerate(given.words))
        return evolve(given, words=tuple(words))

    journal.lines, journal.waiting = list(map(follow, journal.lines)), list(map(follow, journal.waiting))
    formerly = tuple(each for each in (*player.formerly, player.name) if each != name)
    world.players[seat] = evolve(player, name=name, formerly=formerly)
    world.proclaim(N_("{player} is now called {name}."), player=player.name, name=name)


def news_beyond(world: AnyWorld, news: Iterable[News], told: Iterable[News]) -> list[News]:
    """What `news` has that `told` lacks. A turn that is played again is told under the players' new names."""
    left, beyond = Counter(_gist(world, each) for each in told), []
    for each in news:
        left[gist := _gist(world, each)] -= 1
        if left[gist] < 0:
            beyond.append(each)
    return beyond


def _gist(world: AnyWorld, news: News) -> object:
    words = news.text.en
    for seat, player in enumerate(world.players):
        if player.formerly:
            names = sorted((player.name, *player.formerly), key=len, reverse=True)
            words = re.sub(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)", f"\0{seat}", words)
    return None if news.lasting else news.turn, news.seats, words
