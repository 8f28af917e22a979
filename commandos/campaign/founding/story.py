"""A campaign's name and briefing. The shipped ones speak of their own seats and map, and give way when those change."""

from commandos.campaign.founding.options import TURNS
from commandos.campaign.founding.plan import Plan, own
from commandos.campaign.kingdoms.config import KingdomsSetting
from commandos.campaign.world import say
from commandos.engine.i18n import N_, Text

_KINGDOMS = N_(
    "The old king has died without an heir, and {count} lords set out to carve the finest realm. Each knows only the lie of the land and his own holdings. Each month, two of his armies take an order; battles are fought on the board or on a real table, or rolled."
)
_CRUSADE = N_(
    "{count} armies, in {factions} factions, are fighting over the worlds of one system. Each turn, each army gives one secret order; battles earn power, and hive cities count threefold. They are fought on a real table, rolled, or, if everyone agrees, played as a commando mission."
)


def usual_name(plan: Plan) -> Text:
    if not plan.is_shipped:
        return plan.base.name
    if isinstance(plan.base, KingdomsSetting):
        is_resized = plan.count != len(plan.base.seats)
        return say(N_("The {count} kingdoms"), count=plan.count) if is_resized else plan.base.name
    return say(N_("The crusade of the marches")) if plan.generated else plan.base.name


def name_of(plan: Plan) -> Text:
    return own(plan.name, usual_name(plan))


def briefing_of(plan: Plan) -> Text:
    base = plan.base
    if not plan.is_shipped:
        return base.briefing
    if isinstance(base, KingdomsSetting):
        differs = plan.count != len(base.seats) or not plan.options.keys().isdisjoint({TURNS, "raids"})
        return say(_KINGDOMS, count=plan.count) if differs else base.briefing
    sides = [plan.side(seat) for seat in range(plan.count)]
    differs = plan.generated or sides != [each.faction for each in base.hosts]
    return say(_CRUSADE, count=plan.count, factions=len(set(sides))) if differs else base.briefing
