"""A battle or a match of format 1. Its events recorded no changes, but `Posed` ones held a copy of each piece that had one."""

from collections.abc import Iterator
from typing import Any

Plain = dict[str, Any]
Changes = list[list[Any]]

# What a copy left out.
_UNIT = {"fate": "fielded", "hits": 0, "confused": False}
_LEADER = {"fate": "fielded", "unit": ""}
_FIGURE = {"status": "fielded", "wounds": 1, "might": 0, "will": 0, "fate": 0, "foes": [], "carrier": ""}
_FIGURE |= {"state": "lurking", "prone": False, "transfixed": False, "shielding": False}


def migrate_battle(game: Plain) -> None:
    state = game["state"]
    _rename_in_tasks(state)
    _rename(state, wilds="neutrals")
    for leader in state["leaders"].values():
        _rename(leader, commission="profile")
    opening = _fields(state, "clock", "last_turn") + _fields(state, "neutrals", "lair")
    game["events"] = [_changed(opening), *_battle_events(game["events"]), _restated(state, "units", "leaders")]


def migrate_match(game: Plain) -> None:
    _rename_in_tasks(state := game["state"])
    game["events"] = [*_match_events(game["events"]), _restated(state, "figures")]


def _rename(holder: Plain, **names: str) -> None:
    holder.update({new: holder.pop(old) for old, new in names.items() if old in holder})


def _rename_in_tasks(state: Plain) -> None:
    for task in state.get("agenda", ()):
        _rename(task, duty="kind", licence="reason")
        task["kind"] = "tower" if task["kind"] == "stir" else task["kind"]


def _changed(changes: Changes) -> Plain:
    return {"event": "Changed", "changes": changes}


def _fields(state: Plain, part: str, *only: str) -> Changes:
    return [[part, name, value] for name, value in state.get(part, {}).items() if name in only or not only]


def _restated(state: Plain, *pieces: str) -> Plain:
    """Whatever the events left untold, the replay ends as the game stands."""
    return _changed([change for part in (*pieces, "clock", "neutrals") for change in _fields(state, part)])


def _posed(shown: Plain, part: str, poses: list[Plain], usual: Plain) -> Iterator[list[Any]]:
    """`shown` keeps the latest copy of each piece."""
    for pose in poses:
        before, shown[pose["id"]] = shown.get(pose["id"], {"id": pose["id"]}), usual | pose
        yield from ([part, pose["id"], name, now] for name, now in (usual | pose).items() if before.get(name) != now)


def _strides(shown: Plain, poses: list[Plain]) -> Iterator[Plain]:
    for pose in poses:
        if (before := shown.get(pose["id"])) and before["fate"] == pose.get("fate", "fielded") == "fielded":
            start, end = (each["stands"] if "stands" in each else [[*each["at"][:2], 0]] for each in (before, pose))
            yield from [{"piece": pose["id"], "start": start, "end": end}] * (start != end and len(start) == len(end))


def _battle_events(events: list[Plain]) -> Iterator[Plain]:
    shown: Plain = {}
    bounties: list[Any] = []
    for event in events:
        match event:
            case {"event": "Posed"}:
                units, leaders = event.get("units", []), event.get("leaders", [])
                if strides := list(_strides(shown, units + leaders)):
                    yield {"event": "Moved", "strides": strides}
                event = _changed([*_posed(shown, "units", units, _UNIT), *_posed(shown, "leaders", leaders, _LEADER)])
            case {"event": "PhaseBegan" | "Ended"}:
                event["changes"] = _fields({"clock": event}, "clock", "turn", "side", "phase", "verdict")
            case {"deed": "slew", "who": side, "amount": points}:
                event["changes"] = [["neutrals", "bounties", bounties := [*bounties, [side, int(points)]]]]
        yield event


def _match_events(events: list[Plain]) -> Iterator[Plain]:
    shown: Plain = {}
    feats = {"good": 0, "evil": 0}
    for event in events:
        match event:
            case {"event": "Posed", "poses": poses}:
                event = _changed(list(_posed(shown, "figures", poses, _FIGURE)))
            case {"event": "Laid", "tokens": tokens}:
                event = _changed([["tokens", tokens]])
            case {"event": "PhaseBegan" | "Ended"}:
                event["changes"] = _fields({"clock": event}, "clock", "turn", "phase", "verdict")
            case {"deed": "priority" | "south" as name, "who": side}:
                event["changes"] = [["clock", name, side]]
            case {"deed": "time"}:
                event["changes"] = [["clock", "time_is_up", True]]
            case {"deed": "scored", "who": side}:
                feats[side] += event.get("amount", 0)
                event["changes"] = [["clock", "feats", list(feats.values())]]
        yield event
