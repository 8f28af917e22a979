"""The pages in a real browser, on a phone and on a desktop."""

import pytest

from commandos.bots.play import play_out
from commandos.campaign import notation
from commandos.campaign.post import envelopes
from commandos.campaign.saving import CampaignFile
from commandos.challenges.result import write_result
from commandos.engine.i18n import set_language
from commandos.file_types import open_game
from commandos.session.campaign import CampaignSession
from commandos.ui.campaign.post import page_map
from commandos.ui.campaign.post.pages import write_pages
from tests.campaign.operation.scenes import in_turn_two
from tests.campaign.post.browser import CHROMIUM, DESKTOP, NO_BROWSER, PHONE, Reader, chromium
from tests.campaign.post.scenes import receive
from tests.campaign.post.test_receiving import as_html, mail, quoted
from tests.campaign.scenes import NAMES, crusade
from tests.campaign.test_referee import run
from tests.cli.test_commands import commandos

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=NO_BROWSER)

DICE = "dice empty_cell always 6", "dice injury always 4"
HERO = "</script> d'Œil ; 1_*"
RAID = "3-B5-raid"


@pytest.fixture(scope="module")
def devices():
    with chromium() as browser:
        yield Reader(browser, PHONE), Reader(browser, DESKTOP)


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr(page_map, "_ZOOM", 48)


class Club:
    """One campaign played twice: by post in `save`, and at one screen in `screen`."""

    def __init__(self, folder, devices):
        self.folder, self.save, self._devices = folder, folder / "post.json", devices
        for save in (self.save, folder / "screen.json"):
            run("new", "kingdoms", save, "--players", ",".join(NAMES), "--seed", 1)
        self.screen, self._texts = CampaignSession(CampaignFile.open(folder / "screen.json")), []
        self.referee(*DICE)

    def at_the_screen(self, *lines):
        for line in lines:
            self.screen.give(notation.split(line))

    def referee(self, *lines):
        run("order", self.save, "--file", "-", stdin="\n".join(lines))
        self.at_the_screen(*lines)

    def post(self):
        run("post", self.save, self.folder / "pages", "--deadline", "dimanche, 20 h")

    def page(self, player):
        """Alice and Carl have a phone."""
        return self._devices[NAMES.index(player) % 2].open(self.folder / "pages" / f"{player}.html")

    def send(self, reader, player, lines):
        """`lines` is what he would have done at the screen."""
        self._texts.append(reader.text())
        self.at_the_screen(*(f"{player} {line}" for line in lines.split(" / ") if line))

    def receive(self):
        """The first comes as a saved mail, and the others in one paste."""
        first, *others = self._texts
        (saved := self.folder / "first.eml").write_bytes(bytes(mail(page=as_html(first), cte="quoted-printable")))
        self._texts = []
        return run("receive", self.save, saved, "-", stdin="\nÀ plus !\n".join(map(quoted, others)))


def settle_the_raid(club):
    """It goes out as a pack, is raided at home, and comes back once. At the screen, the same orders are given."""
    pack, result = club.folder / "raid.commandos", club.folder / "raid.result"
    run("pack", club.save, RAID, pack)
    raid = play_out(open_game(pack, 1))
    result.write_bytes(write_result(raid))
    assert "est vérifié" in run("receive", club.save, result)
    before, again = club.save.read_bytes(), commandos("campaign", "receive", club.save, result)
    assert (again.returncode, RAID in again.stderr, club.save.read_bytes()) == (2, True, before)
    (game := club.screen.game(RAID)).play("\n".join(raid.orders), "raid.orders")
    club.screen.keep(RAID, game, club.screen.progress(RAID))


def test_three_months_by_post_end_as_they_do_at_one_screen(devices, tmp_path):
    set_language("fr")
    club = Club(tmp_path, devices)

    club.post()
    alice = club.page("Alice").order("march_b4", cell="B4").order("march_d2", cell="D2")
    club.send(alice, "Alice", "march B4 from B3 army 1 / march D2 from C2 army 2 / done")
    club.send(club.page("Bob").order("march_f6", "Seconde", cell="F6"), "Bob", "march F6 from G6 army 2 / done")
    carl = club.page("Carl").press("[data-tab=dossier]").order("ally_bob").order("recruit_hero", "réserve", Nom=HERO)
    club.send(carl, "Carl", f'ally Bob / recruit hero "{HERO}" reserve / done')
    dora = club.page("Dora").order("march_d6", cell="D6").order("march_c7", "C6", cell="C7")  # C6 serves one order
    assert dora.page.locator("#draft > li").count() == 1
    club.send(club.page("Dora"), "Dora", "march C7 from C6 army 2 / done")  # opened again, it remembers
    club.receive()

    club.post()
    club.send(club.page("Alice").order("march_b5", cell="B5"), "Alice", "march B5 from B4 army 1 / done")
    bob = club.page("Bob").order("ally_carl").order("march_f5", cell="F5")
    club.send(bob, "Bob", "march F5 from F6 army 1 / ally Carl / done")
    carl = club.page("Carl").order("march_f2", cell="F2")
    assert HERO in carl.press("[data-tab=dossier]").page.inner_text("#dossier")
    club.send(carl, "Carl", "march F2 from G2 army 1 / done")
    club.send(club.page("Dora"), "Dora", "done")
    assert "2-B5" in club.receive()

    club.post()
    report = (phone := club.page("Alice").page).locator("#due button").last.bounding_box()
    assert report["y"] + report["height"] < phone.locator("footer").bounding_box()["y"]  # unscrolled
    for player in ("Alice", "Dora"):
        club.send(club.page(player).order("result", "Dora"), player, "")
    club.at_the_screen("result 2-B5 Dora")
    club.receive()

    club.post()
    alice = club.page("Alice").order("raid_b5_sabotage", cell="B5")
    club.send(alice, "Alice", "raid B5 sabotage from B4 army 1 / done")
    club.send(club.page("Bob").order("build_f5", cell="F5"), "Bob", "build F5 army 1 / done")
    club.send(club.page("Carl").order("march_e2", cell="E2"), "Carl", "march E2 from F2 army 1 / done")
    club.send(club.page("Dora").order("march_d6", cell="D6"), "Dora", "march D6 from C6 army 1 / done")
    assert RAID in club.receive()
    settle_the_raid(club)

    by_post, at_the_screen = (CampaignFile.open(path).campaign.state for path in (club.save, club.screen.path))
    assert by_post == at_the_screen
    assert (by_post.turn, by_post.holdings["F5"].site, by_post.battles[-1].result.method) == (4, "city", "played")


def first_page(club, folder):
    envelopes.prepare(club.campaign, "</script><img src=x>")
    return write_pages([next(envelopes.envelopes(club.campaign))], folder)[0]


def test_a_crusader_has_one_move_and_his_name_stays_text(devices, tmp_path):
    name = "</script><!--'&{{7}}\\"
    club = crusade(players=(name, "Bob", "Carl", "Dora"))
    phone = devices[0].open(first_page(club, tmp_path)).order("move_c3", cell="C3").order("move_c2_for", cell="C2")
    phone.press("[data-tab=dossier]").order("unit", "Lord of War", Name="<b>Tank", Power="12")
    assert name in phone.page.inner_text("header") and not phone.page.locator("b:text-is('Tank')").count()
    assert receive(club, phone.text()).startswith(f"{name}: orders taken.")
    assert [(move.cell, move.for_seat) for move in club.state.moves] == [("C2", 3)]
    assert [(unit.name, unit.flags) for unit in club.state.armies[0].units] == [("<b>Tank", ("lord_of_war",))]


def test_a_squad_chooses_its_lead_and_then_its_team(devices, tmp_path):
    club = in_turn_two()
    club.do(*["Bob done"] * (1 in club.campaign.awaited))
    desktop = devices[1].open(first_page(club, tmp_path)).order("choose_bank", cell="B1")
    receive(club, desktop.press("[data-tab=dossier]").order("hire_rat").text())
    receive(club, desktop.open(first_page(club, tmp_path)).order("team", "Fox", "Rat").text())
    assert {each.id for each in club.battle.attacker.characters} == {"owl", "rat"}
