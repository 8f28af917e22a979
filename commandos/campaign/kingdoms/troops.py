"""Each player of an Évasion spends his points on foot troops. Both see both lists, and no other player does."""

from collections.abc import Iterator

from attrs import evolve

from commandos.campaign import french, missions, terms, verbs
from commandos.campaign.battles import Battle, Fight
from commandos.campaign.deployment import with_troops
from commandos.campaign.kingdoms.state import Kingdoms
from commandos.campaign.levy import POINTS, Levy
from commandos.campaign.notation import Line
from commandos.campaign.rulebook import Commit, Verb
from commandos.campaign.view import Blank, Offer, Row, Section
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side

USUAL = "usual"
_LONGEST_LIST = 500


def _side(battle: Battle, seat: int) -> Side:
    return next(side for side, camp in missions.camps(battle).items() if camp == battle.camp_of(seat))


def _levy(world: Kingdoms, battle: Battle, seat: int) -> Levy:
    assert battle.sortie
    return Levy.of(world.outline(battle.sortie), _side(battle, seat), battle.camps[battle.camp_of(seat)][0].troops)


def _troops(world: Kingdoms, seat: int, line: Line) -> Commit:
    """The list may come in one pair of quotes, as a posted page writes it."""
    battle = verbs.battle(world, seat, line)
    if battle.fight is not Fight.EVASION or not battle.sortie:
        raise Refusal(_("Battle {battle} is not an Évasion, so its troops are not chosen.", battle=battle.id))
    said = [line.word()]
    while line:
        said.append(line.word())
    listed = Line(" ".join(said).replace(",", " ").split(), f"{TROOPS.word} {TROOPS.example}")
    bands = () if listed.take(USUAL) else _levy(world, battle, seat).read(listed)
    listed.finish()
    if bands:
        with_troops(world.outline(battle.sortie), ((_side(battle, seat), bands),))  # which refuses a crowd
    camps = tuple(tuple(evolve(e, troops=bands) if e.seat == seat else e for e in camp) for camp in battle.camps)
    return lambda: world.amend(battle, camps=camps)


TROOPS: Verb[Kingdoms] = Verb("troops", "3-evasion-aubin 6 human sword shield 4 elf bow", _troops, recasts=True)


def offers(world: Kingdoms, seat: int, battle: Battle) -> Iterator[Offer]:
    if battle.fight is Fight.EVASION:
        levy = _levy(world, battle, seat)
        how = _(
            "Write a number, a fighter and his kit, as often as needed: 6 human sword shield 4 elf bow. For the mission’s own troops, write: {usual}.",
            usual=french.shown(USUAL),
        )
        yield TROOPS.offer(
            world,
            seat,
            _("Choose my troops"),
            battle.id,
            blanks=[Blank("troops", f"{how} {levy.glossary}", longest=_LONGEST_LIST)],
            hint=_("{limit} points of foot troops, with no magic equipment, wizard or scout.", limit=POINTS),
            levy=levy,
        )


def sheet(world: Kingdoms, battle: Battle) -> Iterator[Section]:
    for force in battle.forces:
        levy = _levy(world, battle, force.seat)
        title = _("Troops of {player}: {total}", player=terms.camp(world, (force,)), total=levy.total(levy.fielded))
        yield Section("troops", title, tuple(Row(levy.heading(each), (levy.details(each),)) for each in levy.fielded))
