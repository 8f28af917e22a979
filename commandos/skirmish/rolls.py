"""The base game's dice, by the names that `dice` orders use."""

from commandos.core.dice import Die
from commandos.core.language import N_

SHOOT = Die("shoot", N_("To hit"))
HIT = Die("hit", N_("To hit"))
PARRY = Die("parry", N_("Parry"))
WOUND = Die("wound", N_("To wound"))
CRITICAL = Die("critical", N_("Critical hit"))
SAVE = Die("save", N_("Armour save"))
WARD = Die("ward", N_("Ward save"))
REGENERATION = Die("regeneration", N_("Regeneration"))
INJURY = Die("injury", N_("Injury"))
HELMET = Die("helmet", N_("Helmet"))
ROLL_OFF = Die("roll_off", N_("Who strikes first"))
CHARGE = Die("charge", N_("Initiative, to charge an unseen enemy"))
