"""What a charge, a volley or a combat would roll, in words, before it is ordered."""

from collections.abc import Iterable

from commandos.engine.i18n import _, number
from commandos.engine.log import percent, reasons
from commandos.games.battle.attacks import Attack, explain, who_strikes
from commandos.games.battle.rules import charges, command, melee, shooting
from commandos.games.battle.rules.battering import average, dice
from commandos.games.battle.rules.contact import ChargeContact
from commandos.games.battle.state import Leader, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.games.battle.wall import Stretch
from commandos.ui.battle.render.pieces import lettering
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note

_IN_FULL = 4  # attacks of one combat; with more, they are told more briefly


def attacks(table: Table, rolled: Iterable[Attack]) -> list[Note]:
    notes, listed = [], list(rolled)
    for attack in listed:
        colour = lettering(table.scenario, table.piece(attack.attacker).side)
        told = _("{what}: average hits {hits}", what=who_strikes(table, attack), hits=number(attack.average, 1))
        notes.append(Note(told, colour, bold=True))
        notes += [Note(each) for each in explain(attack)] * (len(listed) <= _IN_FULL)
    return notes


def combat(table: Table, fought: melee.Combat) -> list[Note]:
    support = {side: len(melee.supporters(table, fought.of(side), fought.against(side))) for side in fought.sides}
    rolled, notes = melee.attacks(table, fought), []
    for side in fought.sides:
        own = [each for each in rolled if table.piece(each.attacker).side is side]
        total = _(
            "{side}: average hits {hits}, support +{stands}",
            side=terms.side_name(table.scenario, side),
            hits=number(sum(each.average for each in own), 1),
            stands=support[side],
        )
        notes.append(Note(total, lettering(table.scenario, side), bold=True))
        for attack in own:
            notes.append(Note(who_strikes(table, attack)))
            notes += [
                Note(each, palette.FADED) for each in list(explain(attack))[: 2 if len(rolled) <= _IN_FULL else 1]
            ]
    return notes


def charge(table: Table, unit: Unit, target: Unit, contact: ChargeContact) -> list[Note]:
    told = _("A charge {face}, from {far}", face=_(terms.FACES[contact.face]), far=terms.cm(contact.distance))
    notes = [Note(told, palette.GOOD, bold=True)]
    notes += [Note(_("It takes 4+ to find the tower."), palette.AMBER)] * target.is_the_tower
    notes += attacks(table, filter(None, [shooting.closing_shot(table, target, unit)]))
    after = charges.after_charging(table, unit, contact)
    return notes + [note for each in melee.combats(after, after.units[unit.id]) for note in combat(after, each)]


def order(leader: Leader, test: command.Test) -> str:
    return _(
        "{name}: Command {command}{penalties}, so {need} or less on two dice: {chance}.",
        name=leader,
        command=test.command,
        penalties=reasons(test.penalties),
        need=test.need,
        chance=percent(test.chance),
    )


def battering(unit: Unit, stretch: Stretch) -> str:
    return _(
        "Dice: {dice}, which hit on {need}+. Average hits: {hits}.",
        dice=dice(unit, stretch),
        need=stretch.to_hit,
        hits=number(average(unit, stretch), 1),
    )
