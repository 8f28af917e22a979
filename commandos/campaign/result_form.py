"""The form that asks for a battle's result. Its answers are the words of a typed one."""

from collections.abc import Collection, Iterator

from attrs import evolve

from commandos.campaign import terms
from commandos.campaign.battles import Battle, Margin
from commandos.campaign.characters import NEUTRAL
from commandos.campaign.results import MARGINS, UNNAMED
from commandos.campaign.view import Blank, Option, Pick, pick_one
from commandos.campaign.world import AnyWorld
from commandos.engine.i18n import _


def as_recorded(world: AnyWorld, battle: Battle, blank: Blank) -> Blank:
    """A blank of the form, filled in from the result that stands."""
    result = battle.result
    names = {seat: player.name for seat, player in enumerate(world.players)} | {NEUTRAL: "neutral"}
    assert result
    by_seat = {"warlord": result.warlords, "lord_of_war": result.lords_of_war, "absent": result.absent}
    said = {
        ("draw",) if result.winner is None else (names[battle.camps[result.winner][0].seat],),
        (result.margin.name.lower(),),
        *(("fallen", name) for name in result.fallen),
        *(("hurt", name) for name in result.hurt),
        *(("challenge", killer, victim or UNNAMED) for killer, victim in result.challenges),
        *((clause, names[seat]) for clause, seats in by_seat.items() for seat in seats),
        *[("grudge",)] * result.grudge,
    }
    if result.slayer is not None:
        said.add(("slayer", names[battle.camps[result.slayer][0].seat], *["melee"] * result.in_melee))
    if result.owner is not None:
        said.add(("owner", names[result.owner]))
    texts: dict[tuple[str, ...], object] = {
        ("survivors",): result.survivors,
        ("prize",): result.prize,
        ("score",): result.score,
        ("alerts",): result.alerts,
        ("bodies",): result.bodies,
        ("share",): next(iter(result.shares), None),
        **{(what, each.wizard): getattr(each, what) for each in result.castings for what in ("spells", "irresistible")},
    }
    typed = texts.get(blank.before)
    picked = tuple(n for n, option in enumerate(blank.options) if option.words in said)
    return evolve(blank, picked=picked, typed="" if typed is None else str(typed))


def form(world: AnyWorld, battle: Battle, facts: Collection[str]) -> Iterator[Blank]:
    def each_player(clause: str, *after: str) -> tuple[Option, ...]:
        return tuple(Option(name, (clause, name, *after)) for name in names)

    names, characters = [world.players[seat].name for seat in battle.seats], battle.characters
    winners = [
        Option(terms.camp(world, camp), ("neutral" if camp[0].seat == NEUTRAL else world.players[camp[0].seat].name,))
        for camp in battle.camps
    ]
    drawn = [Option(_("Draw"), ("draw",))] * (not battle.fight.is_a_mission)
    yield pick_one("winner", _("Winner"), (*winners, *drawn))
    challenges = [
        Option(
            _("{killer} slew {victim}", killer=killer, victim=victim or _("an unnamed character")),
            ("challenge", killer.id, victim.id if victim else UNNAMED),
        )
        for killer in characters
        for force in battle.enemies_of(killer.seat)
        for victim in (*force.present, None)
        if victim or not force.present or (battle.result and (killer.id, "") in battle.result.challenges)
    ]
    slayers = [
        Option(
            _("{player}, in melee", player=name) if how else _("{player}, from afar", player=name),
            ("slayer", name, *how),
        )
        for name in names
        for how in ((), ("melee",))
    ]
    choices = {
        "margin": (
            _("Margin"),
            Pick.ONE,
            [Option(_(terms.MARGINS[m]).capitalize(), (word,) * (m > Margin.MINOR)) for word, m in MARGINS.items()],
        ),
        "fallen": (
            _("Characters removed as casualties"),
            Pick.ANY,
            [Option(each.name, ("fallen", each.id)) for each in characters],
        ),
        "hurt": (
            _("Wounded, but not removed"),
            Pick.ANY,
            [Option(each.name, ("hurt", each.id)) for each in characters],
        ),
        "challenge": (_("Challenges: who slew whom"), Pick.ANY, challenges),
        "slayer": (_("The wizard or the dragon was killed by"), Pick.ONE, [Option(_("Nobody"), ()), *slayers]),
        "grudge": (
            _("The executioner or the captain fell"),
            Pick.ONE,
            [Option(_("No"), ()), Option(_("Yes"), ("grudge",))],
        ),
        "warlord": (_("Lost his Warlord"), Pick.ANY, list(each_player("warlord"))),
        "lord_of_war": (_("Lost a Lord of War"), Pick.ANY, list(each_player("lord_of_war"))),
        "absent": (_("Absent without notice"), Pick.ANY, list(each_player("absent"))),
        "owner": (_("The winners give the hex to"), Pick.ONE, [Option(_("As ordered"), ()), *each_player("owner")]),
    }
    for name, (label, pick, options) in choices.items():
        if name in facts and options:
            yield Blank(name, label, pick, tuple(options))
    for wizard in (each for each in characters if each.magic and "spells" in facts):
        yield Blank(f"spells_{wizard.id}", _("Spells cast by {name}", name=wizard), before=("spells", wizard.id))
        yield Blank(f"irresistible_{wizard.id}", _("of which irresistible"), before=("irresistible", wizard.id))
    texts = {
        "lead": _("The winner’s lead in victory points, to work out the margin"),
        "survivors": _("Points left to the fortress, runaways included"),
        "score": _("The commandos’ score"),
        "alerts": _("Groups that went to Alerte"),
        "bodies": _("Sentries’ bodies left in the open"),
        "prize": _("The magic item that is won"),
        "share": _(
            "{player}’s share of 10 power, if the pair wins", player=world.who(max(battle.camps, key=len)[0].seat)
        ),
    }
    yield from (Blank(name, label, before=(name,)) for name, label in texts.items() if name in facts)
