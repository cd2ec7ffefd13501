"""The web page in headless Chromium. SPACY_CCG_SCREENSHOTS names a folder for pictures of it."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
SCRIPT = "<script>document.title='x'</script> <img/src=x/onerror=document.title='x'>"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, server, request):
    page, requested, errors = browser.new_page(), [], []
    page.on("request", lambda sent: requested.append(sent.url))
    page.on("pageerror", errors.append)
    page.goto(server.url)
    expect(page.locator(".derivation")).to_contain_text("asleep")
    yield page
    if folder := os.environ.get("SPACY_CCG_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{request.node.name}.png", full_page=True)
    page.close()
    assert not errors and all(url.startswith(server.url) for url in requested)


def parse(page, text):
    page.get_by_label("English text").fill(text)
    page.get_by_role("button", name="Parse", exact=True).click()
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def test_it_shows_the_derivation_the_dependencies_and_the_drs(page):
    expect(page.locator(".derivation svg")).to_contain_text(r"(NP\NP)/(S[dcl]/NP)")
    expect(page.locator("tbody tr", has_text="see").last).to_be_visible()
    expect(page.locator(".drs")).to_contain_text("named(x2, kyle)")


def test_it_steps_through_the_n_best(page):
    first = page.locator(".derivation").inner_html()
    page.get_by_label("Next derivation").click()
    expect(page.locator(".rank")).to_have_text("2 of 5")
    assert page.locator(".derivation").inner_html() != first


def test_a_span_is_given_a_category_and_parsed_again(page):
    parse(page, "I saw the man in the park.")
    for place in (2, 6):
        page.locator(".words button").nth(place).click()
    page.get_by_label("Category").fill("NP")
    page.get_by_role("button", name="Parse again").click()
    expect(page.locator(".constraints")).to_contain_text("the man in the park: NP")
    expect(page.locator(".derivation")).to_contain_text(r"(NP\NP)/NP")


def test_a_bad_category_is_explained(page):
    page.locator(".words button").first.click()
    page.get_by_label("Category").fill("((")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("bad category")


def test_it_downloads_any_format(page, nlp):
    parse(page, "Cats sleep.")
    page.get_by_label("Format").select_option("prolog")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text() == nlp("Cats sleep.")._.ccg.to("prolog")


def test_markup_in_a_sentence_shows_as_text_on_the_page(page):
    parse(page, f"I like {SCRIPT} a<script>b")
    for part in (".words", ".derivation", ".drs"):
        expect(page.locator(part).last).to_contain_text("<")
    assert page.locator("main script, main img").count() == 0 and page.title() == "spacy_ccg"


@pytest.mark.parametrize("name", ["html", "svg"])
def test_markup_in_a_sentence_shows_as_text_in_a_picture(browser, run, tmp_path, name):
    run(f"parse input -i tokens -f {name} -o out.{name}", f"I like {SCRIPT}")
    page = browser.new_page()
    page.goto((tmp_path / f"out.{name}").as_uri())
    assert SCRIPT.split()[0] in page.locator("svg").text_content()
    assert page.locator("script, img").count() == 0
