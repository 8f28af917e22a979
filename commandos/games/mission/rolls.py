"""The commando rules' dice, by the names that `dice` orders use."""

from commandos.engine.dice import Die
from commandos.engine.i18n import N_
from commandos.engine.parsing import Words
from commandos.games.mission.combat import rolls as base_game

DECAY = Die("decay", N_("Calming down"))
INVESTIGATE = Die("investigate", N_("Going to look"))
NOTICE = Die("notice", N_("Noticing the attack"))
RATTLE = Die("rattle", N_("Death rattle"))
PEBBLE = Die("pebble", N_("Noise of the pebble"))
SCATTER = Die("scatter", N_("Scatter"), 3)
DIRECTION = Die("direction", N_("Direction, by the clock"), 12)
FUSE = Die("fuse", N_("Fuse"), 3)
BLAST = Die("blast", N_("Reach of the blast"))
BLAST_HITS = Die("blast_hits", N_("Hits from the blast"), 3)
BREACH = Die("breach", N_("Breach"), 3)
BOMB_NOTICE = Die("bomb_notice", N_("Recognising the bomb"), 3)
DEFUSE = Die("defuse", N_("Defusing"))
NERVE = Die("nerve", N_("Nerve"))
DISGUISE = Die("disguise", N_("Disguise"))
SPY = Die("spy", N_("Seeing through a spy"))
NOISY = Die("noisy", N_("Noisy material"))
TRAP = Die("trap", N_("Trap"))
TRAPS = Die("traps", N_("Number of traps"))
STRIPS = Die("strips", N_("Number of strips"))
GRAPNEL = Die("grapnel", N_("Scatter"))
BREATH = Die("breath", N_("Holding his breath"))
RESTRAIN = Die("restrain", N_("Restraining him"))
STRUGGLE = Die("struggle", N_("His struggle"))

BY_NAME = {die.name: die for die in [*globals().values(), *vars(base_game).values()] if isinstance(die, Die)}


def read_face(line: str) -> tuple[str, int]:
    """A die's name and one of its faces, as a lesson writes them."""
    words = Words(line)
    words.usage = f"{NOTICE.name} 1"
    die = words.choice(BY_NAME)
    face = words.whole(1, die.faces)
    words.finish()
    return die.name, face
