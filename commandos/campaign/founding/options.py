"""The length of a campaign and the options of its rules, as a club chooses them."""

from collections.abc import Mapping
from typing import Any

from attrs import Factory, evolve, fields_dict, frozen

from commandos.campaign.crusade.config import CrusadeSetting, Honour, Scope
from commandos.campaign.kingdoms.config import Captured, KingdomsSetting
from commandos.campaign.notation import Line
from commandos.campaign.world import CampaignType
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _, labelled
from commandos.engine.parsing import choose

MapSetting = KingdomsSetting | CrusadeSetting

TURNS = "turns"
_FLAGS = {"true": True, "false": False, "yes": True, "no": False, "oui": True, "non": False}
_YES_OR_NO = {True: N_("Yes"), False: N_("No")}


@frozen
class Option:
    key: str  # as a campaign's file has it
    label: str
    hint: str
    choices: Mapping[Any, str] = Factory(dict)  # with none, it is a number
    step: int = 1

    def _holder(self, setting: MapSetting) -> Any:
        return setting if self.key == TURNS else setting.rules

    def value_in(self, setting: MapSetting) -> Any:
        return getattr(self._holder(setting), self.key)

    def limits(self, setting: MapSetting) -> tuple[int, int]:
        least, most = fields_dict(type(self._holder(setting)))[self.key].metadata["within"]
        return least, most

    def read(self, setting: MapSetting, typed: str) -> Any:
        word = "".join(typed.split())  # 3 500
        try:
            if not self.choices:
                return Line([word]).whole(*self.limits(setting))
            return choose(word, _FLAGS if True in self.choices else {str(each): each for each in self.choices})
        except Refusal as why:
            raise Refusal(labelled(_(self.label), why)) from None


_LENGTH = Option(TURNS, N_("Length, in turns"), N_("The campaign ends after that turn, and the best score wins."))
OPTIONS = {
    CampaignType.KINGDOMS: (
        _LENGTH,
        Option(
            "fortress_points",
            N_("A fortress’s army"),
            N_("The points that defend a fortress. The rules give both 3000 and 3500; an attacker has 1999."),
            step=250,
        ),
        Option(
            "captured_city",
            N_("A captured city"),
            N_("A garrison scores 1 and has 1500 points to defend it. A city scores 3 and has 1999."),
            {Captured.GARRISON: N_("Becomes a garrison"), Captured.CITY: N_("Stays a city")},
        ),
        Option(
            "raids",
            N_("Commando raids"),
            N_(
                "An army may sabotage a holding, assassinate its commander or steal its map. It is played as a mission."
            ),
            _YES_OR_NO,
        ),
        Option(
            "bots_fight",
            N_("Battles between bots"),
            N_("Rolling takes no time. Fighting plays the whole battle, out of sight, and makes each month longer."),
            {False: N_("Rolled"), True: N_("Fought")},
        ),
    ),
    CampaignType.CRUSADE: (
        _LENGTH,
        Option("power", N_("Starting power"), N_("The limit of each army’s first list. Battles raise it."), step=5),
        Option(
            "win_count_scope",
            N_("A first win"),
            N_("The first win earns 7 power, and each later one 4. The count may begin again in each turn."),
            {Scope.TURN: N_("In each turn"), Scope.CAMPAIGN: N_("Only once")},
        ),
        Option(
            "honour_scope",
            N_("“For honour” brings back"),
            N_("Once in the campaign, a player may give up a hex to have a named character back, unhurt."),
            {Honour.DEAD: N_("The dead"), Honour.ANY_CASUALTY: N_("Any casualty")},
        ),
        Option(
            "conquest_scope",
            N_("The lead is counted"),
            N_("The faction with the most conquest points has more command points in the next turn."),
            {Scope.CAMPAIGN: N_("From the start"), Scope.TURN: N_("In each turn")},
        ),
    ),
}


def with_options(setting: MapSetting, typed: Mapping[str, str]) -> MapSetting:
    options = {each.key: each for each in OPTIONS[setting.campaign]}
    values = {(option := choose(key, options)).key: option.read(setting, text) for key, text in typed.items()}
    turns = values.pop(TURNS, setting.turns)
    rules: Any = evolve(setting.rules, **values)
    return evolve(setting, turns=turns, rules=rules)
