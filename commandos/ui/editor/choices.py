"""What the editor offers for a key whose value is one of a list."""

from typing import Any, get_args

from commandos.editor import selection
from commandos.engine.i18n import _
from commandos.games.mission.gear import CARRIED, catalogue
from commandos.games.mission.initial_state import named
from commandos.games.mission.scenario.schema import Duty, Goal, Mooring, Scenario, Side, Zone
from commandos.games.mission.scenario.substitution import parts
from commandos.games.mission.scenario.validation import recruits, targets_for, zones_for
from commandos.geometry.plane import GROUND
from commandos.geometry.terrain_pieces import RAISED, Piece, TerrainKind
from commandos.storage.toml_read import fields_of
from commandos.ui.editor.labels import VALUES

_NONE = {"": "—"}


def _by_name(entries: Any) -> dict[Any, str]:
    return {each.id: str(named(each.name, each.id)) for each in entries}


def choices_for(scenario: Scenario, holder: Any, key: str) -> dict[Any, str] | None:
    armoury, kind = scenario.armoury, fields_of(type(holder))[key].type
    figures = [recruit for _where, recruit in recruits(scenario)]
    match key:
        case "profile" | "weapons" | "armour":
            return _by_name(getattr(armoury, "profiles" if key == "profile" else key).values())
        case "options":
            return _by_name((*armoury.weapons.values(), *armoury.armour.values()))
        case "kind" if isinstance(holder, Mooring):
            return _by_name(armoury.hulls.values())
        case "kind" if isinstance(holder, Piece):
            return {
                each: _(label) for each, label in VALUES[TerrainKind].items() if each.is_area is holder.kind.is_area
            }
        case "gear":
            return {gear: str(catalogue()[gear].name) for gear in CARRIED}
        case "on":
            raised = (piece for piece in scenario.terrain if piece.kind in RAISED and piece.id)
            return {GROUND: _("The ground"), selection.ROOF: _("The roof"), **_by_name(raised)}
        case "target":
            wanted = targets_for(scenario, holder.kind)
            everything = (*(thing for _where, thing in selection.things(scenario)), *scenario.groups)
            return _NONE | _by_name(each for each in everything if getattr(each, "id", "") in wanted)
        case "zone" if isinstance(holder, Duty):
            return _by_name(scenario.zones)
        case "zone":
            by_any_exit = holder.kind in (Goal.STEAL, Goal.RESCUE, Goal.LEAVE) and zones_for(scenario, Goal.LEAVE)
            zones = (zone for zone in scenario.zones if zone.id in zones_for(scenario, holder.kind))
            return ({"": _("Any exit")} if by_any_exit else _NONE) | _by_name(zones)
        case "figure" if isinstance(holder, Duty):
            return _by_name(parts(scenario, Side.ANTAGONIST))
        case "figure":
            return _NONE | _by_name(parts(scenario, holder.side))
        case "figures":
            return _by_name(parts(scenario, Side.ANTAGONIST) if isinstance(holder, Zone) else figures)
    for each in (kind, *get_args(kind)):
        if each in VALUES:
            blank = {None: "—"} if type(None) in get_args(kind) else {}
            return blank | {value: _(label)[0].upper() + _(label)[1:] for value, label in VALUES[each].items()}
    return None
