"""A battle's dice, by the names that `dice` orders use."""

from commandos.engine.dice import Die
from commandos.engine.i18n import N_

ORDER = Die("order", N_("Order"))
BLUNDER = Die("blunder", N_("Blunder"))
HOME = Die("home", N_("Homing back"))
SHOOT = Die("shoot", N_("To hit"))
HIT = Die("hit", N_("To hit"))
SAVE = Die("save", N_("Armour"))
DRIVE_BACK = Die("drive_back", N_("Drive-back"))
CONFUSION = Die("confusion", N_("Confusion, on a 6"))
CAST = Die("cast", N_("Casting"))
FALL_BACK = Die("fall_back", N_("Falling back"))
LENGTH = Die("length", N_("Length of the battle"))
DEPLOY = Die("deploy", N_("Who deploys first"))
FIRST = Die("first", N_("Who moves first"))
OVERTIME = Die("overtime", N_("Another turn"))
RELIEF = Die("relief", N_("Reinforcements"))
HEAT = Die("heat", N_("Heat"))
HEAT_HITS = Die("heat_hits", N_("Hits from the heat"), 3)
STORM = Die("storm", N_("Where the lightning falls"))
LIGHTNING = Die("lightning", N_("Attacks from the lightning"))
RAIN = Die("rain", N_("Shooting in the rain"))
FIND = Die("find", N_("Finding the tower"))
SORCERY = Die("sorcery", N_("Casting"))
DISPEL = Die("dispel", N_("Dispelling"))
RESIST = Die("resist", N_("Resisting"))
NEURONS = Die("neurons", N_("Attacks, plus 2"))
LAIR = Die("lair", N_("Side of the lair"), 2)
WAKE = Die("wake", N_("Waking"))
SCATTER = Die("scatter", N_("Scatter"))
DIRECTION = Die("direction", N_("Direction, by the clock"), 12)
FLIGHT = Die("flight", N_("Flight"))

BY_NAME = {die.name: die for die in list(globals().values()) if isinstance(die, Die)}
