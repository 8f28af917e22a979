"""What players write or send to each other: good examples of each, and how the product takes them in."""

from contextlib import contextmanager
from functools import cache

from commandos.bots.play import why_bots_cannot_play
from commandos.campaign import bot_players, saving
from commandos.campaign.build_view import view
from commandos.campaign.packs import take_result
from commandos.campaign.post import envelopes, inbox
from commandos.campaign.post.receiving import Verdict
from commandos.campaign.reader import load_setting
from commandos.challenges.pack import load_pack
from commandos.challenges.raid import Raid
from commandos.challenges.result import read_result, write_result
from commandos.challenges.verification import verify
from commandos.cli.arguments import refusing
from commandos.cli.campaign_plan import Choices, Land, Starts
from commandos.engine.errors import BadFile, Fault, why_not
from commandos.games import game_files
from commandos.games.mission.game import Mission
from commandos.games.mission.notation import check_orders
from commandos.games.mission.queries.patrol_forecast import checklist_of
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.script_notation import read_script, write_script
from commandos.session.plans import lay_out
from commandos.storage.bundled_scenarios import locate
from commandos.storage.files import read_text
from tests.abuse.openings import FIXTURES, YARD_THINGS
from tests.campaign.operation.scenes import in_turn_two
from tests.campaign.post import scenes as post
from tests.campaign.post.test_receiving import JOURNEYS
from tests.campaign.scenes import crusade, kingdoms
from tests.campaign.test_packs import raiding, result_of
from tests.challenges.scenes import DEFENCE, WALKS_OUT, packed, raided, yard

# Plans of defence, with their patrol scripts

PLANS = (
    """patrol gate go 21 3; watch emil rear; check ledger; shut 8 13; back; route inner: go 18 3; lie; sweep north east 2
patrol yard go 26 12; check light light1; wait 2; loop; route b: go 28 3; wait 2; on attentif: b; on round 2: b
patrol yard go 27 9; face east; check group gate; back; route c: go 26 14; on round 3: c; on alerte: guard 24 7""",
    """patrol gate aller 21,5 3; surveiller emil derrière; vérifier porte door1; ouvrir 8 13; coucher; debout; boucle
patrol yard balayer nord sud antihoraire 3; retour; itinéraire b: aller 28 3; attendre; si attentif: b; au tour 2: principal
patrol yard regarder est; vérifier objet ledger; fermer 8 13; itinéraire été: aller 9 9; au tour 2: été; si alerte: traquer""",
    f"{DEFENCE}group emil\npatrol emil check gate; go 20 16\nbuy guard_dog yard\nlift 24 16\nreset\ngroup otto gate\nready",
)


@cache
def _yard():
    return read_scenario(yard() + YARD_THINGS)


def read_plan(path):
    """As the board lays it out and judges it. Its patrols then walk."""
    lay_out(game := Mission(_yard()), text := read_text(path))
    checklist_of(game.view(Side.ANTAGONIST))
    for group in game.table.groups.values():
        assert read_script(write_script(group.script, french=True)) == read_script(write_script(group.script))
    for _turn in range(6):
        why_not(game.apply, game.read("end"))
    game_files.save(game, save := path.with_name("game.json"))
    assert game_files.load(save).report() == game.report()
    check_orders(text, str(path))


# Challenges


def packs():
    made = (
        packed(),
        packed("fog", pictures=True, defence=PLANS[0].split("\n")[0].replace("check ledger; shut 8 13;", "")),
    )
    return [("a.commandos", data) for data in (*(each.data for each in made), _fixture("powder_store.commandos"))]


def _fixture(name):
    return (FIXTURES / name).read_bytes()


def read_pack(path):
    if not why_bots_cannot_play(game := load_pack(path).game(1)):
        Raid(game).play("ready\nready", str(path))
        game.report()


_pack = cache(packed)


def results():
    raids = (write_result(raided(_pack(), *orders), "Zoé") for orders in ((), (WALKS_OUT,)))
    return [*(("friend.result", each) for each in raids), ("battle.result", result_of(raiding()))]


def read_a_result(path):
    if path.stem == "friend":
        verify(read_result(path), _pack())
    else:
        with _all_or_nothing(campaign := raiding().campaign):
            take_result(campaign, path)


@contextmanager
def _all_or_nothing(campaign):
    before = saving.unstructure(campaign)
    try:
        yield
    except BadFile:
        assert saving.unstructure(campaign) == before
        raise
    view(saving.structure(saving.unstructure(campaign)))


# The post

CLUBS = {
    "kingdoms": kingdoms,
    "battle": lambda: kingdoms().do("Alice march C2 / next"),
    "crusade": crusade,
    "operation": lambda: in_turn_two().do("Bob done"),
}
POSTED = {
    "kingdoms": 'marcher D1 depuis C1 armée 2\nrecruter héros "Zoé d\'Arc" réserve\nequip Ada "Lance"\nally Bob\nfini',
    "battle": "result 1-C2 Alice solid fallen Duke survivors 1200",
    "crusade": 'unit "Tanks" 12 forge_world rules_at_hand\nrecruit "Kay" m 6 w 3\nmove C2\ndone',
    "operation": "hire Rat\nbuy camouflage\ngive camouflage Owl\nsell camouflage Owl\nchoisir bank",
}


def _club(name):
    (club := CLUBS[name]()).campaign.journal.post.secret = "0" * 32
    return club


def _sealed(club, orders):
    return post.text(club, "Alice", "/".join(filter(str.strip, orders.replace("/", " ").split("\n"))) or "done")


def mails():
    """Texts after their journeys; and bare orders, which are damaged before a page seals them."""
    sent = [journey(_sealed(_club("kingdoms"), POSTED["kingdoms"])) for journey in JOURNEYS.values()]
    bare = [(f"{name}.orders", orders.encode()) for name, orders in POSTED.items()]
    return [*(("kingdoms.eml", each if isinstance(each, bytes) else each.encode()) for each in sent), *bare * 4]


def read_mail(path):
    club, parcel = _club(path.stem), inbox.parcel(path)
    if path.suffix == ".orders":
        with refusing(path):
            parcel = str(path), _sealed(club, read_text(path)).encode()
    with _all_or_nothing(club.campaign):
        receipts = inbox.take_in(club.campaign, [parcel])
        assert receipts
        if all(each.verdict is Verdict.REFUSED for each in receipts):
            raise BadFile(Fault(each.source, None, " ".join((each.says, *each.details))) for each in receipts)
    next(envelopes.envelopes(club.campaign))


# A club's plan for its campaign: the options of `campaign new`, one to a line

CLUB_PLANS = {
    "kingdoms": """name Hiver\nplayers Zoé,Léo\nseats Nord,Sud,Est\nraces orcs,empire,high_elves\nturns 3\nbots 1
rule fortress_points=3500\nrule raids=true\nrule captured_city=city\nmap generated\nmap_seed 7\nstarts drawn""",
    "crusade": """name Stars\nplayers Alice,Bob\nseats Blaze,Frost,Maw\nfactions fire,pure,pure\nfaction_names Rouge,Vert
turns 2\nrule power=55\nrule honour_scope=any_casualty\nrule win_count_scope=campaign\nmap generated\nstarts drawn""",
}


@cache
def _setting(name):
    return load_setting(locate(name))


def founded(name, text, seed):
    """What the command line itself would not take is left out."""
    pairs = [line.partition(" ")[::2] for line in text.split("\n")]
    given = dict(pairs)
    numbers = {key: int(value[:30]) for key, value in pairs if value.isascii() and value.isdecimal()}
    choices = Choices(
        *map(given.get, ("name", "seats", "races", "factions", "faction_names")),
        numbers.get("turns"),
        [value for key, value in pairs if key == "rule"],
        Land.GENERATED if given.get("map") == "generated" else None,
        numbers.get("map_seed"),
        next((each for each in Starts if each == given.get("starts")), None),
    )
    players = [each for each in given.get("players", "").split(",") if each.strip()]
    return choices.begin(locate(name), *_setting(name), players, numbers.get("bots"), seed)


def read_club_plan(path):
    with refusing(path):
        campaign = founded(path.name, read_text(path), 1)
    bot_players.step(campaign, campaign.world.seats)
    view(saving.structure(saving.unstructure(campaign)))
