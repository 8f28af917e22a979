"""A crusader's named characters and his list, with what can be done about each."""

from collections.abc import Iterator

from commandos.campaign import verbs
from commandos.campaign.characters import Character, Fate
from commandos.campaign.crusade import casualties, lists, scheduling
from commandos.campaign.crusade.state import Book, Crusade, hexes_of
from commandos.campaign.view import REFEREE, Blank, Offer, Option, Pick, Row, Section, Viewer, pick_one
from commandos.engine.i18n import _
from commandos.games.mission.text.terms import STATS

_REPEATED = 2  # cancellations


def dossier(world: Crusade, viewer: Viewer) -> Iterator[Section]:
    for seat in world.seats if viewer is REFEREE else [viewer]:
        may_order = viewer in world.state.to_order
        own = [each for each in world.state.characters.values() if each.seat == seat]
        rows = tuple(_character(world, each, viewer == seat) for each in own)
        stats = (Blank(name, f"{_(STATS[name])} ({value})", before=(name,)) for name, value in casualties.USUAL.items())
        recruit = casualties.RECRUIT.offer(
            world, seat, _("Add a named character"), blanks=[Blank("name", _("Name")), *stats]
        )
        yield Section("characters", _("Characters of {player}", player=world.who(seat)), rows, (recruit,) * may_order)
        yield Section(
            "realm",
            _("List of {player}", player=world.who(seat)),
            tuple(_list(world, seat, viewer)),
            tuple(_list_offers(world, seat) if may_order else ()),
        )


def _character(world: Crusade, each: Character, own: bool) -> Row:
    seat, offers = each.seat, verbs.renaming(world, each)
    if each.fate is not Fate.DEAD and not casualties.DISMISS.why_not(world, seat, each.id):
        offers.append(casualties.DISMISS.offer(world, seat, _("Dismiss"), each.id, grave=True))
    hexes = tuple(Option(cell, (cell,)) for cell in sorted(hexes_of(world, seat)))
    if (
        hexes
        and each in casualties.honourable(world, seat)
        and not casualties.HONOUR.why_not(world, seat, each.id, hexes[0].label)
    ):
        hint = _("Once in the campaign: one of your hexes turns neutral, and he returns unhurt.")
        offers.append(
            casualties.HONOUR.offer(
                world,
                seat,
                _("For honour"),
                each.id,
                blanks=[pick_one("hex", _("Give up"), hexes)],
                hint=hint,
                takes=("honour",),
            )
        )
    text = _("{name}, Warlord", name=each) if world.roster(seat)[:1] == [each] else each.name
    return Row(
        text, (_("Dead", name=each) if each.fate is Fate.DEAD else casualties.profile(each),), tuple(offers) * own
    )


def _list(world: Crusade, seat: int, viewer: Viewer) -> Iterator[Row]:
    army = world.state.armies[seat]
    facts = (
        (army.book is Book.INDEX, _("+3 power while the army has only its index")),
        (army.book is Book.CODEX_DUE, _("Its codex is out: the cap drops by 3 at the end of this turn")),
        (army.command, _("Leading faction: +{command} CP", command=army.command)),
        (
            army.cancellations >= _REPEATED,
            _("Has put off {count} battles, and may be sanctioned", count=army.cancellations),
        ),
    )
    sanction = Offer(
        f"sanction_{seat}",
        _("Sanction"),
        (scheduling.SANCTION.word, world.players[seat].name),
        blanks=(Blank("power", _("Power to take away")),),
    )
    yield Row(
        _("{total} power listed, of {cap}", total=lists.total(army), cap=lists.cap(army)),
        (*(words for holds, words in facts if holds), *lists.faults(army)),
        (sanction,) * (viewer is REFEREE),
    )
    for unit in army.units:
        yield Row(
            lists.entry(unit),
            (),
            (lists.DROP.offer(world, seat, _("Take off"), unit.name),) * (viewer in world.state.to_order),
        )


def _list_offers(world: Crusade, seat: int) -> Iterator[Offer]:
    flags = Blank(
        "flags",
        _("To declare"),
        Pick.ANY,
        tuple(Option(_(label), (flag.value,)) for flag, label in lists.FLAGS.items()),
    )
    hint = _("A Forge World unit needs its rules at hand. A proxy model needs the same book, role, base and size.")
    yield lists.UNIT.offer(
        world, seat, _("Add a unit"), blanks=[Blank("name", _("Name")), Blank("power", _("Power")), flags], hint=hint
    )
    for verb, label in ((lists.INDEX, _("My army has only its index")), (lists.CODEX, _("Its codex is out"))):
        if not verb.why_not(world, seat):
            yield verb.offer(world, seat, label)
