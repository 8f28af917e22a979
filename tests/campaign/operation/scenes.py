"""A small operation, whose missions are all one small raid."""

from tests.campaign.scenes import Club
from tests.games.mission.scenes import commando, guard, mission_text, objective, zone

RAID = mission_text(
    commando(18.2, 20, weapons=["sword"], gear=["lockpicks"]),
    commando(5, 30, "owl", gear=["sapper"]),
    guard(weapons=["halberd"]),
    guard(50, 5, name="kurt", of="yard", patrol="go 58 5; back"),
    guard(50, 35, name="otto", of="back"),
    zone("out", (10, 15), (17, 25), kind="exit"),
    objective("leave", count=1),
    allowance={"protagonist": 50},
    night=True,
    rounds=6,
)
TEXT = """campaign = "operation"
name = "Test"
turns = 5
finale = "end"
money = 20
rules = { own_kit = true }
member = [
    { id = "fox", name = "Fox", profile = "champion", weapons = ["dagger"], gear = ["assassin"] },
    { id = "owl", name = "Owl", profile = "elf", gear = ["sapper"] },
    { id = "cat", name = "Cat", profile = "human", gender = "feminine", weapons = ["sword", "bow"] },
]
recruit = [
    { id = "rat", name = "Rat", profile = "human" },
    { id = "ox", name = "Ox", profile = "champion", gear = ["brute"] },
    { id = "eel", name = "Eel", profile = "skink" },
]
chapter = [
    { id = "first", mission = "raid.toml", at = "A1", story = "It begins.", won = "Well done.", lost = "A pity." },
    { id = "bank", mission = "raid.toml", at = "B1", pay = 50, prize = "camouflage", risk = 3 },
    { id = "gaol", mission = "raid.toml", at = "C1", pay = 0, recruit = "eel" },
    { id = "yard", mission = "raid.toml", at = "D1", weakens = "yard" },
    { id = "late", mission = "raid.toml", at = "E1", opens = 3 },
    { id = "end", mission = "raid.toml", at = "F1", victory = "won", defeat = "lost" },
]
ending = [{ id = "won", won = true, story = "Spring came." }, { id = "lost", won = false }]
map.rows = "......"
"""
RECOVERS, CAPTURED, DIES, LAMED = (f"dice injury {faces}" for faces in ("4 4", "3 4", "1 1", "2 1"))


def operation(old="", new="", **more):
    """Alice has the squad, and Bob the sentries."""
    return Club(TEXT.replace(old, new), raid=RAID, **more)


def in_turn_two(result="Alice", dice="", **more):
    return operation(**more).do(dice, f"result 1-first {result}")


def figures(club):
    return club.campaign.mission(club.battle.id).table.figures


def news(club):
    return " ".join(str(each.text) for each in club.state.news)


def offered(club):
    return {each.id for each in club.view("Alice").extra.leads}
