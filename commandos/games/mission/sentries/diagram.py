"""The sentries' machine as a diagram, read from the machine itself."""

from collections.abc import Iterator

from commandos.games.mission.sentries.vigilance import MACHINE, Trigger
from commandos.games.mission.state import Vigilance


def arrows() -> Iterator[tuple[str, str, str]]:
    """Each transition's source, destination and label. One that changes the vigilance joins the outer states."""
    for trigger, event in MACHINE.events.items():
        for transition in (each for listed in event.transitions.values() for each in listed if each.dest):
            guards = [f" [{'' if each.target else 'not '}{each.func}]" for each in transition.conditions]
            ends = transition.source, str(transition.dest)
            if "announce" in transition.after:
                ends = ends[0].split("_")[0], ends[1].split("_")[0]
            yield *ends, (trigger + "".join(guards)).replace("_", " ")


def exits(state: Vigilance) -> dict[Vigilance, list[Trigger]]:
    """The other states that a group may go to from this one, and what would take it to each."""
    found: dict[Vigilance, dict[Trigger, None]] = {}
    for source, dest, label in arrows():
        if source == state != dest and "_" not in dest:
            found.setdefault(Vigilance(dest), {})[Trigger(label.partition(" [")[0].replace(" ", "_"))] = None
    return {dest: list(found[dest]) for dest in Vigilance if dest in found}


def mermaid() -> str:
    """For the documentation. Attentif holds the same activities as Patrouille, so they are drawn once."""
    labels: dict[tuple[str, str], dict[str, None]] = {}
    for source, dest, label in arrows():
        labels.setdefault((source, dest), {})[label] = None
    lines = ["stateDiagram-v2", "    [*] --> Patrouille"]
    for (source, dest), names in labels.items():
        if "_" not in dest:
            lines.append(f"    {source.title()} --> {dest.title()}: {'<br>'.join(names)}")
    for outer in ("patrouille", "alerte"):
        lines.append(f"    state {outer.title()} {{")
        for (source, dest), names in labels.items():
            if dest.startswith(f"{outer}_"):
                lines.append(
                    f"        {source.partition('_')[2] or 'any'} --> {dest.partition('_')[2]}: {'<br>'.join(names)}"
                )
        lines.append("    }")
    return "\n".join(lines)
