"""A match's dice, by the names that `dice` orders use."""

from commandos.engine.dice import Die
from commandos.engine.i18n import N_

PRIORITY = Die("priority", N_("Priority"))
EDGE = Die("edge", N_("Table edge"))
DEPLOY = Die("deploy", N_("Who deploys first"))
DEPTH = Die("depth", N_("Distance, in tens of centimetres"))
HEROIC = Die("heroic", N_("Who goes first: Evil on 1 to 3"))
COURAGE = Die("courage", N_("Courage"))
SHOOT = Die("shoot", N_("To hit"))
OBSTRUCTION = Die("obstruction", N_("In the way"))
STRAY = Die("stray", N_("Into a fight"))
DUEL = Die("duel", N_("Duel"))
TIE = Die("tie", N_("Tie: Evil wins on 1 to 3"))
WOUND = Die("wound", N_("To wound"))
FATE = Die("fate", N_("Fate"))
CAST = Die("cast", N_("Casting"))
RESIST = Die("resist", N_("Resisting"))
HIDE = Die("hide", N_("Hiding place"), 3)
PREY = Die("prey", N_("Which prey"))
LAIR = Die("lair", N_("To the right, rather than the left"))

BY_NAME = {die.name: die for die in list(globals().values()) if isinstance(die, Die)}
