"""A user at the web page: what they do, and what they see."""

import json

T = "I saw the man with the telescope."
# Two corrections of T that exclude one another. At most one agrees with the model.
NOUN_PHRASE, VERB_PHRASE = (2, 6, "NP"), (1, 3, r"S[dcl]\NP")


class User:
    def __init__(self, page):
        self.page = page

    def wait(self):
        self.page.wait_for_selector('body[aria-busy="false"]')

    def visit(self, url):
        self.page.goto(url)
        self.wait()

    def reload(self):
        self.page.reload()
        self.wait()

    def press(self, selector):
        self.page.click(selector)
        self.wait()

    def parse(self, text):
        self.page.fill("#text", text)
        self.press("#source .primary")

    def open(self, name, content):
        buffer = content.encode() if isinstance(content, str) else content
        with self.page.expect_file_chooser() as chooser:
            self.page.click("#open")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": buffer})
        self.wait()

    def go_to(self, number):
        self.press(f'#list li[value="{number}"] button')

    def word(self, place):
        return self.page.locator("#words button").nth(place)

    def send(self, first, last, category):
        """Submit a correction, without waiting for its answer."""
        for place in (first, last):
            self.word(place).click()
        self.page.fill("#category", category)
        self.page.keyboard.press("Enter")

    def correct(self, *correction):
        self.send(*correction)
        self.wait()

    def text(self, selector):
        return self.page.text_content(selector)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def nodes(self):
        """The derivation on the screen, in postorder."""
        read = (
            "cells => cells.map(c => [+c.dataset.start, +c.dataset.end, c.lastChild.textContent])"
        )
        return list(map(tuple, self.page.eval_on_selector_all("#figure .node", read)))

    def has_focus(self, locator):
        return locator.evaluate("element => element === document.activeElement")

    def download(self, format=None):
        """The file in a format, or without one the treebank."""
        if format:
            self.page.select_option("#format", format)
        # Chromium drops the eleventh download within a second.
        self.page.wait_for_timeout(110)
        with self.page.expect_download() as download:
            self.page.dispatch_event("#download" if format else "#treebank", "click")
        return download.value.path().read_text()

    def downloaded_nodes(self):
        """Each sentence's nodes, as the format `json` has them."""
        records = map(json.loads, self.download("json").splitlines())
        return [postorder(record["root"]) for record in records]


def postorder(node):
    below = [own for child in node["children"] for own in postorder(child)]
    return [*below, (node["start"], node["end"], node["category"])]
