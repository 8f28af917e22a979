"""The players' words for what the campaigns share."""

from collections.abc import Iterable

from commandos.campaign.battles import Battle, Camp, Fight, Margin, Method, Result
from commandos.campaign.characters import NEUTRAL, Boon, Character, Effect, Fate, Role
from commandos.campaign.hexes import Land, Site
from commandos.campaign.world import AnyWorld, Phase
from commandos.engine.i18n import N_, _, ngettext

STAGES = {
    Phase.ORDERS: N_("Orders"),
    Phase.REORDERS: N_("New orders"),
    Phase.RAIDS: N_("Raids"),
    Phase.BATTLES: N_("Battles"),
    Phase.AFTERMATH: N_("After the battles"),
    Phase.OVER: N_("The campaign is over"),
}
LANDS = {
    Land.PLAIN: N_("Plain"),
    Land.WOODS: N_("Scattered woods"),
    Land.HILLS: N_("Hills"),
    Land.RIVER: N_("River, with a ford"),
    Land.DESERT: N_("Desert"),
    Land.ICE: N_("Ice"),
    Land.ASH: N_("Ash waste"),
    Land.FOREST: N_("Deep forest: impassable"),
    Land.MOUNTAIN: N_("Mountains: impassable"),
}
SITES = {
    Site.FORTRESS: N_("Fortress"),
    Site.CITY: N_("City"),
    Site.GARRISON: N_("Garrison post"),
    Site.HIVE: N_("Hive city"),
    Site.SPACEPORT: N_("Spaceport"),
    Site.BASTION: N_("Command bastion"),
    Site.POWER_STATION: N_("Power station"),
    Site.SHIELD: N_("Shield generator"),
    Site.MANUFACTORUM: N_("Manufactorum"),
    Site.CHAPTER: N_("Mission"),
}
FIGHTS = {
    Fight.CHAPTER: N_("Mission"),
    Fight.EVASION: N_("Évasion"),
    Fight.RAID: N_("Raid"),
    Fight.FORT: N_("A fort"),
    Fight.RESISTANCE: N_("Resistance"),
    Fight.NOMADS: N_("Nomads"),
    Fight.COLLISION: N_("Armies meet"),
    Fight.GARRISON: N_("Attack on a garrison"),
    Fight.CITY: N_("Attack on a city"),
    Fight.FORTRESS: N_("Attack on a fortress"),
    Fight.SIEGE: N_("Siege of a fortress"),
    Fight.ATTACK: N_("Invasion"),
    Fight.INTERCEPTION: N_("Interception"),
}
MARGINS = {
    Margin.DRAW: N_("draw"),
    Margin.MINOR: N_("minor victory"),
    Margin.SOLID: N_("solid victory"),
    Margin.MASSACRE: N_("massacre"),
}
METHODS = {
    Method.TYPED: N_("typed in"),
    Method.ROLLED: N_("rolled"),
    Method.PLAYED: N_("played as a mission"),
    Method.FOUGHT: N_("fought on the board"),
    Method.UNPLAYED: N_("not played"),
}
ROLES = {Role.LORD: N_("lord"), Role.HERO: N_("hero"), Role.WIZARD: N_("wizard"), Role.COMMANDO: N_("commando")}
BOONS = {
    Boon.HATED: N_("hated by {name:his|her} enemies"),
    Boon.REDEPLOY: N_("may move one unit within its zone after deployment"),
    Boon.STUBBORN: N_("{name:his|her} unit is stubborn"),
    Boon.RESOLUTE: N_("rerolls one Leadership test a battle"),
    Boon.TIES: N_("+1 to a drawn combat"),
    Boon.STEADFAST: N_("immune to panic"),
    Boon.STRONG: N_("+1 S"),
    Boon.TOUGH: N_("+1 T"),
    Boon.FIERCE: N_("+1 A"),
    Boon.SKILLED: N_("+1 WS"),
    Boon.TIRELESS: N_("may always march or run"),
    Boon.COMMANDING: N_("as general, {name:his|her} Leadership reaches 15″"),
    Boon.LUCKY: N_("rerolls {name:his|her} failed dice once a battle"),
    Boon.RESPECTED: N_("+1 Ld"),
    Boon.FEAR: N_("causes fear"),
    Boon.TERROR: N_("causes terror"),
    Boon.LEG_WOUND: N_("leg wound, −1 M"),
    Boon.ARM_WOUND: N_("arm wound, −1 S"),
    Boon.CHEST_WOUND: N_("chest wound, −1 T"),
    Boon.EYE_WOUND: N_("eye wound, −1 BS"),
    Boon.HAND_WOUND: N_("hand wound, −1 WS"),
    Boon.TRAUMA: N_("trauma: stupid on 1-3 before each battle, or else frenzied"),
    Boon.OLD_WOUND: N_("old wound: misses a battle on a 1"),
    Boon.VENGEFUL: N_("hates {name:his|her} enemies"),
    Boon.STUPID: N_("subject to stupidity"),
    Boon.FRENZIED: N_("frenzied"),
    Boon.ABSENT: N_("absent: {name:his|her} old wound has opened"),
}


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))


def effect(held: Effect, character: Character) -> str:
    boon = _(BOONS[held.boon], name=character)
    if held.first == held.last:
        return _("{effect} (turn {turn})", effect=boon, turn=held.first)
    return _("{effect} (turns {first} to {last})", effect=boon, first=held.first, last=held.last)


def belongings(character: Character) -> list[str]:
    lines = []
    if magic := character.magic:
        lines.append(_("Level {level}; lores: {lores}", level=magic.level, lores=listed(magic.lores)))
    kinds: list[tuple[str, Iterable[object]]] = [
        (N_("Magic items: {things}"), character.items),
        (N_("Trophies: {things}"), character.trophies),
        (N_("Loot: {things}"), [piece.name or piece.id for piece in character.loot.arms]),
    ]
    return [*lines, *(_(message, things=listed(things)) for message, things in kinds if things)]


def condition(character: Character) -> list[str]:
    """Between battles."""
    if character.fate is Fate.DEAD:
        return [_("Dead", name=character)]
    captive = [_("Held prisoner")] * (character.fate is Fate.CAPTIVE)
    feats = [ngettext("{count} feat of arms", "{count} feats of arms", character.feats)] * bool(character.feats)
    return [*captive, *belongings(character), *(effect(each, character) for each in character.effects), *feats]


def camp(world: AnyWorld, forces: Camp) -> str:
    return " + ".join(str(f.name if f.seat == NEUTRAL and f.name else world.who(f.seat)) for f in forces)


def sides(world: AnyWorld, battle: Battle) -> str:
    return (" " + _("against") + " ").join(camp(world, each) for each in battle.camps)


def outcome(world: AnyWorld, battle: Battle, result: Result) -> str:
    if result.winner is None:
        return _("Draw ({how})", how=_(METHODS[result.method]))
    how = [_(MARGINS[result.margin])] * (result.margin > Margin.MINOR) + [_(METHODS[result.method])]
    return _("Won by {winner} ({how})", winner=camp(world, battle.camps[result.winner]), how=listed(how))
