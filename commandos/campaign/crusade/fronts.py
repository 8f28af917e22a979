"""What the moves come to on each hex: a capture, or a battle and its conditions."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from commandos.campaign import rolls, terms
from commandos.campaign.battles import Battle, Fight, Force
from commandos.campaign.crusade import lists
from commandos.campaign.crusade.state import Crusade, Flag, count, hexes_of
from commandos.campaign.hexes import Cell, Site
from commandos.campaign.world import say
from commandos.engine.dice import Dice
from commandos.engine.i18n import N_, Text, in_both

MANUFACTORUM_BONUS = 3
_SOURCES = {2: N_("the rulebook"), 4: N_("Chapter Approved"), 6: N_("the Open War cards, without Ruse or Sudden Death")}


def settle(world: Crusade) -> None:
    for cell in sorted({move.cell for move in world.state.moves}):
        _settle(world, cell)


def _settle(world: Crusade, cell: Cell) -> None:
    owner = world.state.owners.get(cell)
    there = [move.seat for move in world.state.moves if move.cell == cell]
    factions: dict[str, list[int]] = {}
    for seat in ([] if owner is None else [owner]) + sorted(there):
        factions.setdefault(world.setting.hosts[seat].faction, []).append(seat)
    camps = list(factions.values())
    if len(camps) > 1:
        _call(world, cell, camps if owner is None else [*camps[1:], camps[0]])
    elif owner is None:
        _occupy(world, cell, camps[0])


def _occupy(world: Crusade, cell: Cell, seats: Sequence[int]) -> None:
    site, seat = world.setting.sites.get(cell), _new_owner(world, cell, seats)
    if site and cell not in world.state.weakened:
        face = world.dice(cell).face(rolls.OBJECTIVE)
        if face - (site is Site.HIVE) < 2:
            world.state.weakened.append(cell)
            world.add_news(
                None,
                N_("The defences of {cell} beat {player} off (D6: {roll}). The next attempt will succeed."),
                cell=cell,
                player=world.who(seat),
                roll=face,
            )
            return
    world.state.captures[cell] = seat


def redraw(world: Crusade) -> None:
    """Every hex changes hands at once. After a draw, or a good defence, it stays as it was."""
    captures, world.state.captures = world.state.captures, {}
    for battle in world.turn_battles:
        if (seat := taker(world, battle)) is not None:
            captures[battle.cell] = seat
    for cell, seat in captures.items():
        _take(world, cell, seat)


def taker(world: Crusade, battle: Battle) -> int | None:
    """Who gains the hex by this battle, if anyone does."""
    if not battle.result or battle.result.winner is None:
        return None
    winners, named = [force.seat for force in battle.camps[battle.result.winner]], battle.result.owner
    if world.state.owners.get(battle.cell) in winners:
        return None
    return _new_owner(world, battle.cell, winners) if named is None else named


def _new_owner(world: Crusade, cell: Cell, seats: Sequence[int]) -> int:
    """The one whom the allies agree on; or the one with fewer hexes; or by lot."""
    wishes = {
        m.seat if m.for_seat not in seats else m.for_seat
        for m in world.state.moves
        if m.cell == cell and m.seat in seats
    }
    if len(wishes) == 1 and (agreed := wishes.pop()) is not None:
        return agreed
    fewest = min(len(hexes_of(world, seat)) for seat in seats)
    return world.draw([seat for seat in seats if len(hexes_of(world, seat)) == fewest], cell, "owner")


def _take(world: Crusade, cell: Cell, seat: int) -> None:
    state = world.state
    if cell not in state.owners and cell not in state.scored:
        state.scored.append(cell)
        state.armies[seat].conquests.append(state.turn)
    state.weakened = [each for each in state.weakened if each != cell]
    state.owners[cell] = seat
    world.add_news(None, N_("{player} takes {cell}."), player=world.who(seat), cell=cell)


def is_two_against_one(sizes: Sequence[int]) -> bool:
    return sorted(sizes) == [1, 2]


def terrain(dice: Dice) -> dict[str, int]:
    return {
        name: least + dice.face(rolls.TERRAIN)
        for name, least in (("ruins", 3), ("forests", 2), ("buildings", 0), ("obstacles", 2))
    }


def _call(world: Crusade, cell: Cell, camps: list[list[int]]) -> None:
    name, owned = world.battle_id(cell), cell in world.state.owners
    dice = world.dice(name)
    notes = [
        say(
            N_("Terrain. Ruins: {ruins}; forests: {forests}; buildings: {buildings}; obstacles: {obstacles}."),
            **terrain(dice),
        )
    ]
    if is_two_against_one([len(camp) for camp in camps]):
        notes.append(say(N_("Two against one: use the Open War cards, with Ruse and Sudden Death.")))
    else:
        source = say(rolls.read(_SOURCES, face := dice.face(rolls.SOURCE)))
        notes.append(
            say(
                N_("If the players cannot agree on a mission, it comes from {source} (D6: {roll})."),
                source=source,
                roll=face,
            )
        )
    forces = (tuple(_force(world, name, cell, seat, camps) for seat in camp) for camp in camps)
    world.call(name, Fight.ATTACK if owned else Fight.INTERCEPTION, cell, *forces, notes=tuple(notes))


def _force(world: Crusade, battle: str, cell: Cell, seat: int, camps: list[list[int]]) -> Force:
    enemies = [each for camp in camps if seat not in camp for each in camp]
    defends = cell in world.state.owners and seat in camps[-1]

    def ahead_in(site: Site) -> bool:
        return count(world, seat, site) > max(count(world, enemy, site) for enemy in enemies)

    army = world.state.armies[seat]
    force = Force(
        seat,
        lists.cap(army) + MANUFACTORUM_BONUS * ahead_in(Site.MANUFACTORUM),
        world.muster(world.roster(seat), battle),
        world.setting.faction(seat).name,
        lords_of_war=sum(Flag.LORD_OF_WAR in unit.flags for unit in army.units),
    )
    holds_the_hive = world.state.owners.get(cell) == seat and world.setting.sites.get(cell) is Site.HIVE

    def notes() -> Iterator[Text]:
        yield say(N_("Up to {power} power"), power=force.points)
        for applies, message in (
            (ahead_in(Site.MANUFACTORUM), N_("More manufactorums: 3 of that power is for this battle alone")),
            (army.command, N_("Leading faction: +{command} CP")),
            (count(world, seat, Site.BASTION), N_("Command bastion: +1 CP")),
            (holds_the_hive, N_("Defending his hive city: +1 CP")),
            (ahead_in(Site.POWER_STATION), N_("More power stations: +1 to the roll for the first turn")),
        ):
            yield from [say(message, command=army.command)] * bool(applies)
        if (forts := [unit.name for unit in army.units if Flag.FORTIFICATION in unit.flags]) and not defends:
            yield say(N_("Not defending, so these stay at home: {units}"), units=terms.listed(forts))
        if lists.faults(army):
            yield in_both(lambda: " ".join(lists.faults(army)))

    return evolve(force, notes=tuple(notes()))
