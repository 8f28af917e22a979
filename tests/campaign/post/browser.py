"""A player at his page, in headless Chromium, with nothing but a finger or a mouse."""

import shutil
from contextlib import contextmanager

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NO_BROWSER = "Chromium is not on the PATH, so the pages of a campaign by post were not tested in a browser."
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
_QUIET = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[f"--{flag}" for flag in _QUIET.split()])
        yield browser
        browser.close()


class Reader:
    def __init__(self, browser, device):
        self.page = browser.new_context(offline=True, **device).new_page()
        self.page.set_default_timeout(20_000)
        self.has_touch, self.troubles = device.get("has_touch"), []
        self.page.on("pageerror", lambda error: self.troubles.append(error))
        self.page.on("console", lambda said: said.type == "error" and self.troubles.append(said.text))
        self.page.on("request", lambda asked: asked.url.startswith(("file:", "data:")) or self.troubles.append(asked))

    def open(self, path):
        self.page.goto(path.as_uri())
        assert self.page.evaluate(f"document.documentElement.scrollWidth <= {self.page.viewport_size['width']}")
        return self

    def press(self, *selectors):
        for selector in selectors:
            target = self.page.locator(selector).locator("visible=true").first
            target.tap() if self.has_touch else target.click()
        assert self.troubles == []
        return self

    def order(self, name, *answers, cell=None, **typed):
        """By its offer's name. Each answer is a part of an option's label; what is typed goes by the blank's label."""
        self.press(*[f'[data-cell="{cell}"]'] * bool(cell), f'button[name="{name}"]')
        if self.page.is_visible("#ask"):
            self.press(*(f'#ask label:has-text("{answer}")' for answer in answers))
            for label, text in typed.items():
                self.page.get_by_label(label, exact=True).fill(text)
            self.press("#confirm")
        return self

    def text(self):
        text = self.press("#send").page.input_value("#text")
        self.press("#letter [data-close]")
        return text
