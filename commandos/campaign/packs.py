"""A battle that is a mission goes out as a pack, and its result comes back.

Nothing is noted when it goes out. The pack is made again when a result comes, and that must be a raid on the very same.
"""

from pathlib import Path

from commandos.campaign import missions, terms
from commandos.campaign.battles import Battle
from commandos.campaign.game import Campaign
from commandos.challenges.formats import PACK_SUFFIX, Seed
from commandos.challenges.pack import Label, Pack, StolenKit, make_pack
from commandos.challenges.result import ResultFile, read_result
from commandos.challenges.verification import verify
from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.storage.toml_read import Id


def pack_of(campaign: Campaign, name: str) -> Pack:
    """With the defence that its player has prepared, if he has."""
    battle = campaign.battle(name)
    defenders = battle.camps[missions.camps(battle)[Side.ANTAGONIST]]
    if not (game := campaign.mission(name)).in_set_up:
        raise Refusal(_("Battle {battle} has been begun on the board. Finish it there.", battle=battle.id))
    if not campaign.is_begun(battle) and (late := [e.seat for e in defenders if e.seat in campaign.state.to_order]):
        raise Refusal(
            _("{player} may still change this defence. Wait for his orders.", player=campaign.world.who(late[0]))
        )
    return _pack(campaign, battle, game)


def _pack(campaign: Campaign, battle: Battle, game: Mission) -> Pack:
    figures = (game.opening[0] if game.opening else game.state).figures.values()
    label = Label(
        game.players.get(Side.ANTAGONIST, ""),
        game.players.get(Side.PROTAGONIST, ""),
        str(campaign.world.setting.name),
        battle.id,
        Seed(game.state.dice.seed),
        tuple(StolenKit(Id(each.id), tuple(map(Id, each.loot))) for each in figures if each.loot),
    )
    return make_pack(game, label, f"{battle.id}{PACK_SUFFIX}")


def take_result(campaign: Campaign, source: Path | bytes, name: str = "", only_for: str = "") -> str:
    """Settle the battle that a result names, and return its id; or raise a BadFile, and change nothing.

    `name` is what faults call the file, and `only_for` is the battle that it must be for.
    """
    game = verified(campaign, result := read_result(source, name), only_for)
    campaign.keep(battle := _battle_of(campaign, result, only_for).id, game)
    return battle


def verified(campaign: Campaign, result: ResultFile, only_for: str = "") -> Mission:
    battle = _battle_of(campaign, result, only_for)
    try:
        pack = _pack(campaign, battle, campaign.mission(battle.id))
    except Refusal:  # such as a defence that is being drawn again
        pack = None
    if not pack or pack.digest != result.claim.pack:
        message = _(
            "Battle {battle} is not the one that this raid was played on: its cast or its defence has changed, or the pack was another. Send its pack again.",
            battle=battle.id,
        )
        raise result.refusal("pack", message)
    return verify(result, pack)


def _battle_of(campaign: Campaign, result: ResultFile, only_for: str) -> Battle:
    claim = result.claim
    battle = next((each for each in reversed(campaign.state.battles) if each.id == claim.battle and each.sortie), None)
    if not claim.battle:
        why = _("It is a raid on {mission} that belongs to no campaign.", mission=quote(claim.mission))
    elif only_for and claim.battle != only_for:
        why = _("It is the result of battle {other}, and not of {battle}.", other=claim.battle, battle=only_for)
    elif not battle:
        why = _(
            "It is for battle {battle} of {campaign}, and there is no such mission here. It is another campaign’s, or was undone.",
            battle=claim.battle,
            campaign=quote(claim.campaign),
        )
    elif battle.result:
        outcome = terms.outcome(campaign.world, battle, battle.result)
        why = _(
            "Battle {battle} is settled already, and takes no second result. {outcome}.",
            battle=battle.id,
            outcome=outcome,
        )
    else:
        return battle
    raise result.refusal("battle", why)
