"""Arranging a battle: a date, a cancellation, a sanction, or an agreement to play it as a commando mission."""

from commandos.campaign import rolls, verbs
from commandos.campaign.battles import ATTACKER, Battle, Fight, Sortie
from commandos.campaign.crusade.state import Crusade
from commandos.campaign.notation import Line
from commandos.campaign.rulebook import Commit, Verb
from commandos.campaign.world import say
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, Text, _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.scenario.substitution import parts

NOTICE = 48  # hours
_MOST_NOTES = 20


def _note(world: Crusade, battle: Battle, note: Text) -> None:
    world.amend(battle, notes=(*battle.notes[:_MOST_NOTES], note))


def _meet(world: Crusade, seat: int, line: Line) -> Commit:
    battle, when, witness = verbs.battle(world, seat, line), line.name(), line.name()
    if witness.casefold() in (world.players[each].name.casefold() for each in battle.seats):
        raise Refusal(_("A battle needs a referee, an organiser or a neutral player to attend it."))
    return lambda: _note(world, battle, say(N_("Arranged: {when}, before {witness}."), when=when, witness=witness))


def _postpone(world: Crusade, seat: int, line: Line) -> Commit:
    battle, hours = verbs.battle(world, seat, line), line.whole(0, 10_000)
    if hours < NOTICE:
        raise Refusal(
            _("Cancelling needs 48 hours’ notice. With less, the battle stands, and one who is absent forfeits it.")
        )

    def commit() -> None:
        world.state.armies[seat].cancellations += 1
        _note(
            world,
            battle,
            say(N_("Put off by {player}, with {hours} hours’ notice."), player=world.who(seat), hours=hours),
        )

    return commit


def _sanction(world: Crusade, seat: int, line: Line) -> Commit:
    army = world.state.armies[seat]
    power = line.whole(1, army.power)

    def commit() -> None:
        army.power -= power
        world.add_news(None, N_("The referee takes {power} power from {player}."), power=power, player=world.who(seat))

    return commit


def _mission(world: Crusade, seat: int, line: Line) -> Commit:
    """It is played once every player has named the same one. Bots agree to any."""
    battle = verbs.battle(world, seat, line)
    if len(battle.camps) != 2 or battle.sortie or not world.setting.missions:
        raise Refusal(_("Only a battle between two sides can become one of the campaign’s missions, and only once."))
    wishes = world.state.agreed.get(battle.id, {})
    usual = next(iter(wishes.values()), None) or world.draw(world.setting.missions, battle.id, "mission")
    mission = line.one_of(world.setting.missions) if line else usual

    def commit() -> None:
        agreed = world.state.agreed[battle.id] = {**wishes, str(seat): mission}
        if all(
            agreed.get(str(each)) == mission or (world.players[each].bot and str(each) not in agreed)
            for each in battle.seats
        ):
            world.amend(battle, sortie=_sortie(world, battle, mission))

    return commit


def _sortie(world: Crusade, battle: Battle, mission: str) -> Sortie:
    """Each side's leader stands for its Warlord."""
    commandos = ATTACKER if battle.fight is Fight.ATTACK else int(world.dice(battle.id, "roles").face(rolls.ROLES) > 3)
    generals = {
        Side.PROTAGONIST: battle.camps[commandos][0].general,
        Side.ANTAGONIST: battle.camps[1 - commandos][0].general,
    }
    cast = tuple(
        (parts(world.missions[mission], side)[0].id, general.id) for side, general in generals.items() if general
    )
    return Sortie(mission, cast, world.seed(battle.id, "sortie"), commandos)


MEET: Verb[Crusade] = Verb("meet", '3-C4 "12 May, table 2" Alice', _meet, player_at=3)
POSTPONE: Verb[Crusade] = Verb("postpone", "3-C4 72", _postpone)
MISSION: Verb[Crusade] = Verb("mission", "3-C4 bridge", _mission)
SANCTION: Verb[Crusade] = Verb("sanction", "Alice 3", _sanction)
