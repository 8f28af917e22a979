"""The referee's commands."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from commandos.bots.play import play_out
from commandos.campaign import aftermath, bot_players, notation, printouts, verbs
from commandos.campaign.build_view import view
from commandos.campaign.crusade.list_import import enrol, read_list
from commandos.campaign.game import Campaign
from commandos.campaign.operation.setting_up import as_chosen
from commandos.campaign.operation.tables import Difficulty
from commandos.campaign.packs import pack_of, take_result
from commandos.campaign.players import seat_players, unplayed
from commandos.campaign.reader import load_setting
from commandos.campaign.saving import CampaignFile
from commandos.campaign.view import PUBLIC, REFEREE, View
from commandos.campaign.world import fresh_seed
from commandos.challenges.formats import PACK_SUFFIX, not_sealed
from commandos.cli import campaign_plan as plan
from commandos.cli import post
from commandos.cli.arguments import SEED_HELP, AsJson, ByBots, Orders, PackOut, refusing
from commandos.cli.outputs import check_out, write_pages
from commandos.cli.terminal import print_json, print_log, say
from commandos.editor.rosters import load_roster
from commandos.engine.errors import Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.storage import picture_store
from commandos.storage.bundled_scenarios import locate
from commandos.storage.files import read_standard_input, read_text, write_safely
from commandos.storage.saves import is_save

Save = Annotated[Path, typer.Argument(metavar="SAVE", help=_("The campaign’s save."))]
BattleId = Annotated[str, typer.Argument(metavar="BATTLE", help=_("A battle’s id, as “show” lists it."))]
Eyes = Annotated[str | None, typer.Option("--player", help=_("Only what this player may know."))]
Public = Annotated[bool, typer.Option("--public", help=_("Only what every player may know."))]
Out = Annotated[Path | None, typer.Option(metavar="OUT.html", help=_("Write it as a page to print."))]

app = typer.Typer(help=_("Run a campaign as its referee."), no_args_is_help=True, rich_markup_mode=None)


@contextmanager
def _changing(campaign_file: CampaignFile) -> Iterator[Campaign]:
    """The bots then take their turn. All is saved, or nothing; then the news is told."""
    campaign, before = campaign_file.campaign, aftermath.Moment.of(campaign_file.campaign)
    with refusing(campaign_file.path):
        yield campaign
    bot_players.play_on(campaign)
    campaign_file.save()
    for each in before.news_since(campaign):
        say(each.text)
    report = printouts.report(view(campaign))
    brief = tuple(each for each in report.sections if each.name in ("duties", "battles", "ranking"))
    _print(evolve(report, sections=(*aftermath.consequences(campaign, REFEREE), *brief)))


def _print(paper: printouts.Paper, out: Path | None = None) -> None:
    if out:
        check_out(out, ".html", ".htm")
        write_safely(out, printouts.as_html(paper).encode())
    else:
        say(printouts.as_text(paper))


def _view(campaign_file: CampaignFile, player: str | None, public: bool) -> View:
    campaign = campaign_file.campaign
    with refusing(campaign_file.path):
        if player is None:
            return view(campaign, PUBLIC if public else REFEREE)
        if public:
            raise Refusal(_("Give either --player or --public."))
        return view(campaign, verbs.player(campaign.world, notation.Line([player])))


@app.command(help=_("Start a campaign. Bots take the seats that are left."))
def new(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help=_("A campaign file, or the id of a shipped one."))
    ],
    save: Save,
    players: Annotated[str, typer.Option(metavar="A,B,…", help=_("The players’ names, in the order of the seats."))],
    seed: Annotated[int | None, typer.Option(help=SEED_HELP)] = None,
    bots: Annotated[int | None, typer.Option(min=0, help=_("Only so many bots. The other seats stay empty."))] = None,
    difficulty: Annotated[Difficulty | None, typer.Option(help=_("An operation’s difficulty."))] = None,
    warband: Annotated[
        Path | None, typer.Option(metavar="LIST.toml", help=_("An imported list, to be an operation’s squad."))
    ] = None,
    name: plan.Title = None,
    seats: plan.Seats = None,
    races: plan.Races = None,
    factions: plan.Factions = None,
    faction_names: plan.FactionNames = None,
    turns: plan.Turns = None,
    rule: plan.Rules = None,
    land: plan.Map = None,
    map_seed: plan.MapSeed = None,
    starts: plan.Drawn = None,
) -> None:
    choices = plan.Choices(name, seats, races, factions, faction_names, turns, rule or None, land, map_seed, starts)
    setting, missions = load_setting(path := locate(scenario))
    with refusing(warband or scenario):
        setting = as_chosen(setting, missions, difficulty, load_roster(warband) if warband else None)
    with refusing(scenario):
        names = [each for each in re.split("[,;]", players) if each.strip()]
        if choices:
            campaign = choices.begin(path, setting, missions, names, bots, seed)
        else:
            seated = seat_players(setting, names, bots)
            campaign = Campaign.begin(setting, missions, seated, fresh_seed() if seed is None else seed)
    campaign_file = CampaignFile(save, campaign)
    with _changing(campaign_file):
        pass
    if any(each.data for each in campaign_file.pictures):
        say(_("Its pictures are in the folder {folder}, which must stay beside it.", folder=picture_store.FOLDER))


@app.command(help=_("Print where the campaign stands."))
def show(save: Save, player: Eyes = None, public: Public = False, as_json: AsJson = False, out: Out = None) -> None:
    seen = _view(CampaignFile.open(save), player, public)
    if out or not as_json:
        _print(printouts.report(seen), out)
    if as_json:
        print_json(printouts.as_json(seen))


@app.command(
    help=_(
        "Give a player’s order, such as “Alice march C3”, or one of the referee’s: result, roll, next, correct, back."
    )
)
def order(
    save: Save,
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORDS]…")] = None,
    file: Annotated[
        str | None, typer.Option(metavar="FILE", help=_("An orders file, or - for standard input."))
    ] = None,
) -> None:
    with _changing(CampaignFile.open(save)) as campaign:
        if bool(words) == bool(file):
            raise Refusal(_("Give either the words of one order, or --file."))
        if words:
            campaign.give(notation.split(words[0]) if len(words) == 1 else words)
        name = "<stdin>" if file == "-" else file
        text = "" if not file else read_standard_input("<stdin>") if file == "-" else read_text(Path(file))
        for number, line in notation.numbered(text):
            with refusing(name, number):
                campaign.give(notation.split(line))
            bot_players.play_on(campaign)


@app.command(
    "list", help=_("Replace a crusader’s army list with a file’s: BattleScribe’s, New Recruit’s or an imported one.")
)
def army_list(save: Save, player: str, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    with refusing(file):
        roster = read_list(file)
    with _changing(CampaignFile.open(save)) as campaign:
        enrol(campaign, verbs.player(campaign.world, notation.Line([player])), roster)


@app.command(help=_("Print a battle’s sheet."))
def sheet(save: Save, battle: BattleId, out: Out = None) -> None:
    campaign = CampaignFile.open(save).campaign
    with refusing(save):
        if out:
            from commandos.ui.exports.battle_sheet import battle_pages

            write_pages(battle_pages(campaign, battle), out, [save])
        else:
            _print(printouts.battle_sheet(campaign, campaign.battle(battle)))


@app.command(help=_("Make a pack of a battle that is a mission, for its commandos’ player to raid at home."))
def pack(save: Save, battle: BattleId, out: PackOut) -> None:
    check_out(out, PACK_SUFFIX, inputs=[save])
    with refusing(save):
        write_safely(out, pack_of(CampaignFile.open(save).campaign, battle).data)
    say(f"{_('Saved as {file}', file=out)}\n{not_sealed()}")


@app.command(help=_("Verify the result of a battle that went out as a pack, and settle the battle with it."))
def settle(save: Save, battle: BattleId, result: Annotated[Path, typer.Argument(metavar="RESULT")]) -> None:
    with _changing(CampaignFile.open(save)) as campaign:
        take_result(campaign, result, only_for=campaign.battle(battle).id)


def _play(save: Path, battle: str, orders: Path | None, bots: bool, opener: Callable[[Campaign, str], AnyGame]) -> None:
    with _changing(CampaignFile.open(save)) as campaign:
        game = opener(campaign, battle)
        if not (orders or bots):
            raise Refusal(_("Give --orders, --bots or both."))
        if orders:
            game.play(read_text(orders), str(orders))
        print_log(play_out(game) if bots else game)
        campaign.keep(battle, game)


@app.command(
    help=_("Play a battle that is a mission, from an orders file or by the bots. “play SAVE” does so on the board.")
)
def mission(save: Save, battle: BattleId, orders: Orders = None, bots: ByBots = False) -> None:
    _play(save, battle, orders, bots, Campaign.mission)


@app.command(help=_("Fight a kingdoms battle with armies, from an orders file or by the bots."))
def fight(save: Save, battle: BattleId, orders: Orders = None, bots: ByBots = False) -> None:
    _play(save, battle, orders, bots, Campaign.field)


@app.command("map", help=_("Draw the map, as a picture or as a page with the player’s report."))
def draw(
    save: Save,
    out: Annotated[Path, typer.Argument(metavar="OUT.png|OUT.html")],
    player: Eyes = None,
    public: Public = False,
) -> None:
    from commandos.ui.campaign.map_renderer import map_page, map_png

    campaign_file = CampaignFile.open(save) if is_save(save) else CampaignFile(save, unplayed(*load_setting(save)))
    check_out(out, ".html", ".htm", ".png", inputs=[save, *campaign_file.pictures])
    seen = _view(campaign_file, player, public)
    write_safely(out, map_png(seen) if out.suffix.lower() == ".png" else map_page(seen))


@app.command("post", help=_("Write a page for each player, on which he gives his orders, and a public one."))
def send_out(
    save: Save,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    deadline: Annotated[
        str | None, typer.Option(metavar="TEXT", help=_("When the orders are due, in your own words."))
    ] = None,
) -> None:
    post.send_out(save, folder, deadline)


@app.command(help=_("Take the orders that those pages give, from texts or saved mails. - is standard input."))
def receive(save: Save, files: Annotated[list[str], typer.Argument(metavar="FILE…")]) -> None:
    post.take_in(save, files)


@app.command(help=_("Tell the campaign’s story, and rank the players."))
def chronicle(save: Save, player: Eyes = None, public: Public = False, out: Out = None) -> None:
    _print(printouts.chronicle(_view(CampaignFile.open(save), player, public)), out)


@app.command(help=_("Let bots play every seat, to the end."))
def auto(
    save: Save, turns: Annotated[int | None, typer.Option(min=1, help=_("Stop after so many turns."))] = None
) -> None:
    campaign_file = CampaignFile.open(save)
    with _changing(campaign_file) as campaign:
        first = turn = campaign.state.turn
        while (turns is None or turn < first + turns) and bot_players.step(campaign, campaign.world.seats):
            if turn != (turn := campaign.state.turn):
                campaign_file.save()
