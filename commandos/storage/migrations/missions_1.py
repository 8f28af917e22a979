"""A mission of format 1. Its groups had flags for what they were doing, and its events recorded no changes."""

import math
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

Plain = dict[str, Any]

_SURFACED = {"hidden": False, "turns_under": None}
_ACTIONS: dict[str, Plain] = {
    "hid": {"hidden": True},
    "dressed_up": {"disguised": True},
    "dived": {"hidden": True, "turns_under": 0},
    **dict.fromkeys(("revealed", "surfaced", "out_of_breath"), _SURFACED),
    "let_go": {"drags": []},
    "swam": {"swimming": True},
    "waded_out": {"swimming": False, "turns_under": None},
    "sank": {"sunk": True},
    "fled": {"fleeing": True, "prone": False},
    "rallied": {"fleeing": False},
    "fled_the_table": {"left_by": ""},
    "stupefied": {"stupid": True},
    "kept_wits": {"stupid": False},
    "lost_frenzy": {"frenzy_lost": True},
}


def migrate(game: Plain) -> None:
    opening, skipped = game["opening"] or (game["state"], len(game["events"]))
    memories = game["memories"].values()
    for holder in (game["state"], opening, *memories):
        for group in holder.get("groups", {}).values():
            _name_the_activity(group)
    _derive_changes(deepcopy(opening), game["events"][skipped:], game["state"])
    if game["opening"]:  # whatever the events left untold, the replay ends as the game stands
        state = game["state"]
        pieces = [[part, key, piece] for part in ("figures", "groups") for key, piece in state[part].items()]
        parts = [["clock", state.get("clock", {})], ["site", state.get("site", {})], ["bombs", state.get("bombs", [])]]
        game["events"].append({"event": "Changed", "changes": [*pieces, *parts]})
    for log in (game["events"], *(memory.get("log", []) for memory in memories)):
        log[:] = map(_renamed, log)


def _name_the_activity(group: Plain) -> None:
    errand, scoping, just_woken = (group.pop(flag, None) for flag in ("errand", "scoping", "just_woken"))
    if group.get("state") == "alerte":
        group.setdefault("activity", "roused" if just_woken else "hunting")
    elif errand or scoping:
        group["activity"] = errand or "scoping"


def _renamed(event: Plain) -> Plain:
    match event["event"]:
        case "ErrandRun":
            return event | {"event": "Investigated"}
        case "Appeared":
            return {"event": "Appeared", "figure": event["who"]["id"], "new": event["new"]}
        case "SiteChanged" | "Vanished":
            return {"event": "Changed", "changes": event.get("changes", [])}
    return event


def _derive_changes(scene: Plain, events: list[Plain], final: Plain) -> None:
    """The scene is kept up as far as later changes need it."""
    scene["site"], scene["bombs"] = scene.get("site", {}), []
    for event in events:
        for stride in event.get("strides", ()):
            scene["figures"][stride["figure"]]["at"] = stride["end"]
        changes = [*(_swimmers(events, final) if event is events[0] else ()), *_changes(scene, event)]
        for *path, name, value in changes:
            (scene[path[0]][path[1]] if path[1:] else scene.setdefault(path[0], {}) if path else scene)[name] = (
                deepcopy(value)
            )
        event |= {"changes": changes} if changes else {}


def _swimmers(events: list[Plain], final: Plain) -> Iterator[list[Any]]:
    """Those who began in deep water: they wade out before they ever swim, or never do either."""
    for name, figure in final["figures"].items():
        wet = (
            each["deed"] for each in events if each.get("figure") == name and each.get("deed") in ("swam", "waded_out")
        )
        if next(wet, "waded_out" if figure.get("swimming") else "swam") == "waded_out":
            yield ["figures", name, "swimming", True]


def _of(part: str, key: str, values: Plain) -> list[list[Any]]:
    return [[part, key, name, value] for name, value in values.items()]


def _changes(scene: Plain, event: Plain) -> list[list[Any]]:
    figures, site, name = scene["figures"], scene["site"], event.get("figure", "")
    match event:
        case {"event": "Did", "deed": "took_hold", "other": body}:
            return _of("figures", name, {"drags": [*figures[name].get("drags", ()), body]})
        case {"event": "Did", "deed": "freed", "other": captive}:
            return _of("figures", captive, {"captive": None})
        case {"event": "Did", "deed": action}:
            return _of("figures", name, _ACTIONS.get(action, {}))
        case {"event": "TurnedToNoise", "facings": facings}:
            return [["figures", each, "facing", facing] for each, facing in facings]
        case {"event": "NoticeRolled", "noticed": True, "victim": victim}:
            (x, y, *_on), (to_x, to_y, *_on) = figures[victim]["at"], figures[name]["at"]
            return _of("figures", victim, {"facing": math.degrees(math.atan2(to_x - x, y - to_y)) % 360})
        case {"event": "PostureChanged", "prone": prone}:
            return _of("figures", name, {"prone": prone})
        case {"event": "Injured" | "Recovered", "condition": condition}:
            return _of("figures", name, {"condition": condition, "drags": []})
        case {"event": "Left", "zone": zone}:
            return _of("figures", name, {"left_by": zone})
        case {"event": "ItemMoved", "item": item, "taken": taken}:
            return _of(
                "figures",
                name,
                {"items": [each for each in figures[name].get("items", ()) if each != item] + [item] * taken},
            )
        case {"event": "AlarmChanged", "group": group, "state": state, "alarm": alarm}:
            return _of(
                "groups",
                group,
                {"state": state, "alarm": alarm} | ({"activity": "hunting"} if state == "alerte" else {}),
            )
        case {"event": "DoorHandled", "piece": piece, "how": how}:
            return [
                [
                    "site",
                    "opened",
                    [each for each in site.get("opened", ()) if each != piece] + [piece] * (how != "shut"),
                ]
            ]
        case {"event": "Breached", "breaches": breaches}:
            return [["site", "breaches", [*site.get("breaches", ()), *breaches]]]
        case {"event": "SiteChanged", "site": now}:
            return [["site", now]]
        case {"event": "BombPlanted", "at": at, "set_for": set_for}:
            return [["bombs", [*scene["bombs"], {"at": at, "set_for": set_for, "touches": []}]]]
        case {"event": "BombExploded", "bomb": number} | {"event": "DefusingTried", "defused": True, "bomb": number}:
            spent = {"state": "defused" if event.get("defused") else "exploded"}
            return [["bombs", [bomb | spent if n == number else bomb for n, bomb in enumerate(scene["bombs"])]]]
        case {"event": "TurnBegan", "round": number, "side": side}:
            return [["clock", {"round": number, "side": side, "phase": 1}]]
    return []
