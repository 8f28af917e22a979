"""Names in scripts that our own font lacks."""

import pygame
import pytest
from pygame_gui import PackageResource

from commandos.ui.toolkit import scripts, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.widgets import Button, Entry, Widgets

NAMES = ["Жук", "Лис", "Ωμέ", "李小龙", "王大明", "علي", "عمر", "🦊🦊🦊", "🐺🐺🐺"]
BOX = pygame.Rect(0, 0, 200, 32)


@pytest.fixture
def lend(monkeypatch):
    """Says which fonts the system has."""

    def these(*files):
        monkeypatch.setattr(scripts, "system_files", lambda: files)
        for cached in (scripts._lender, text_drawing.label, text_drawing.width, text_drawing.wrap):
            cached.cache_clear()

    pygame.display.init()
    pygame.display.set_mode((200, 32))
    yield these
    these()


def pixels(image):
    return pygame.image.tobytes(image, "RGBA")


def on_a_control(control):
    (widgets := Widgets(Layout((1280, 720)))).show([control])
    widgets.draw(image := pygame.Surface(BOX.size), 0.1)
    return image


@pytest.mark.parametrize(
    "drawn",
    [
        lambda name: text_drawing.label(name, 11, outlined=True),
        lambda name: on_a_control(Button("b", name, print, rect=BOX)),
        lambda name: on_a_control(Entry("e", name, print, rect=BOX)),
    ],
    ids=["label", "button", "field"],
)
def test_with_no_font_on_the_system_no_two_names_look_alike(drawn, lend):
    lend()
    assert len({pixels(drawn(name)) for name in NAMES}) == len(NAMES)


def test_a_letter_comes_from_the_first_font_that_has_it(lend, tmp_path):
    symbols = PackageResource("pygame_gui.data", "FiraCode-Regular.ttf").to_path()
    (broken := tmp_path / "broken.ttf").write_text("no font")
    lend(str(broken), text_drawing.font_file(True), symbols)
    arrow = pygame.Font(symbols, 14).size("→")[0]
    assert text_drawing.width("a→", 14) == text_drawing.label("a→", 14).width == text_drawing.width("a", 14) + arrow


def test_the_words_of_an_arabic_name_run_from_right_to_left(lend):
    lend()
    whole, last = text_drawing.label("علي عمر", 14), text_drawing.label("عمر", 14)
    assert pixels(whole.subsurface(last.get_rect())) == pixels(last)


def test_a_chinese_sentence_is_wrapped_and_not_cut(lend):
    lend()
    lines = text_drawing.wrap(sentence := "李小龙王大明" * 3, 14, 120)
    assert "".join(lines) == sentence and max(text_drawing.width(line, 14) for line in lines) <= 120
