"""The web page in headless Chromium. What a test expects comes from its constraints or files."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from browsing import NOUN_PHRASE, VERB_PHRASE, T, User
from playwright.sync_api import sync_playwright
from samples import CONLLU, PAIRS

from spacy_ccg import explain, formats
from spacy_ccg.formats import jsonl
from spacy_ccg.formats.entry import Entry
from spacy_ccg.grammar import Category
from spacy_ccg.training.pairs import read_pairs

CHROMIUM = shutil.which("chromium")
SCRIPT = "<script>document.title='x'</script> <img/src=x/onerror=document.title='x'>"
NEWS = (
    "The government announced on Wednesday that it would substantially increase spending on "
    "hospitals, schools and roads throughout the northern provinces."
)
LONG = " ".join(f"Kim saw {number} men with a telescope." for number in range(2, 42))
AUTO = formats.render("auto", [Entry(f"gold-{n}", [p.derivation]) for n, p in enumerate(PAIRS)])
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


@pytest.fixture(scope="module")
def context():
    with sync_playwright() as playwright:
        opened = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu"]
        ).new_context()
        opened.set_default_timeout(60_000)
        yield opened


@pytest.fixture(scope="module")
def tab(context):
    return context.new_page()


@pytest.fixture
def newcomer(context, tab, server):
    """Someone with no stored work. One tab serves all, to save time."""
    requested, errors = [], []
    listeners = {
        "request": lambda r: requested.append(r.url),
        "pageerror": lambda e: errors.append(e),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1280, "height": 800})
    storage = {"origin": server.url, "storageTypes": "indexeddb"}
    context.new_cdp_session(tab).send("Storage.clearDataForOrigin", storage)
    visitor = User(tab)
    visitor.visit(server.url)
    yield visitor
    tab.unroute_all()
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not errors and all(url.startswith(server.url) for url in requested)


@pytest.fixture
def user(newcomer):
    newcomer.parse(T)
    return newcomer


def overrule(user):
    """Correct T so that it differs from the model's own derivation."""
    before = user.nodes()
    user.correct(*(VERB_PHRASE if (2, 7, "NP") in before else NOUN_PHRASE))
    assert user.nodes() != before
    return user.nodes()


def test_the_reading_that_was_stepped_to_is_downloaded_alone(user):
    first = user.nodes()
    user.press("#next")
    user.press("#next")
    assert user.text("#rank").startswith("Reading 3 of") and user.nodes() != first
    assert user.downloaded_nodes() == [user.nodes()]
    assert user.download("auto").count("ID=") == 1


def test_typing_in_the_box_changes_no_download(user):
    corrected = overrule(user)
    user.page.press("#text", "Space")
    assert user.downloaded_nodes() == [corrected] and not user.text("#source-note")
    user.page.press("#text", "x")
    assert user.downloaded_nodes() == [corrected] and "Not parsed" in user.text("#source-note")


def test_a_correction_outlasts_a_reload_going_back_and_more_text(user):
    corrected = overrule(user)
    user.reload()
    assert user.nodes() == corrected
    user.page.click("text=API")
    user.page.wait_for_url("**/openapi.json")
    user.page.go_back()
    user.wait()
    assert (user.nodes(), user.page.input_value("#text")) == (corrected, T)
    user.parse(f"Cats sleep. {T}")
    user.go_to(2)
    assert user.nodes() == corrected and len(user.texts("#constraints button")) == 1


def test_quick_corrections_all_count_and_touch_only_their_sentence(newcomer):
    newcomer.parse(LONG)
    newcomer.press("#next")
    picked, held = newcomer.nodes(), []
    newcomer.go_to(32)
    newcomer.page.route("**/page/correct", lambda route: held.append(route), times=1)
    newcomer.send(2, 6, "NP")
    newcomer.send(5, 6, "NP")
    while not held:
        newcomer.page.wait_for_timeout(10)
    assert held[0].request.post_data.count("telescope") < 10
    held[0].continue_()
    newcomer.wait()
    assert {(2, 7, "NP"), (5, 7, "NP")} <= set(newcomer.nodes())
    assert len(newcomer.texts("#constraints button")) == 2
    assert newcomer.downloaded_nodes()[0] == picked


def test_a_refused_correction_leaves_the_earlier_one(user):
    user.correct(*NOUN_PHRASE)
    corrected = user.nodes()
    for correction, message in {
        (2, 6, "Np"): "The model has no category “Np”. Did you mean NP?",
        VERB_PHRASE: "“saw the man” and “the man with the telescope” overlap",
    }.items():
        user.correct(*correction)
        assert message in user.text("#correction-message")
        assert user.texts("#constraints button") == ["the man with the telescope: NP ×"]
        assert user.nodes() == corrected


def test_textbook_categories_are_understood(user):
    for correction in ((1, 1, r"(S\NP)/NP"), (1, 3, r"S\NP"), (0, 6, "S")):
        user.correct(*correction)
    expected = {(1, 2, r"(S[dcl]\NP)/NP"), (1, 4, r"S[dcl]\NP"), (0, 7, "S[dcl]")}
    assert expected <= set(user.nodes()) and len(user.texts("#constraints button")) == 3


def test_a_malformed_category_is_explained_beside_its_field(newcomer):
    newcomer.parse(LONG)
    newcomer.go_to(32)
    newcomer.correct(2, 3, "(NP")
    assert (
        newcomer.text("#correction-message") == "“(NP” is not a category: a bracket is not closed."
    )
    field, message = (
        newcomer.page.locator(s).bounding_box() for s in ("#category", "#correction-message")
    )
    assert 0 <= field["y"] < message["y"] < field["y"] + 60 and field["y"] < 800
    assert (
        newcomer.has_focus(newcomer.page.locator("#category"))
        and newcomer.text("#place") == "Sentence 32"
    )


def test_a_long_sentence_fits_a_laptop_and_a_phone_and_can_be_zoomed(newcomer):
    newcomer.parse(NEWS)
    newcomer.page.click("summary")
    rightmost = "parts => Math.max(...parts.map(part => part.getBoundingClientRect().right))"
    for width in (1280, 390):
        newcomer.page.set_viewport_size({"width": width, "height": 800})
        newcomer.page.wait_for_function("() => scroller.scrollWidth <= scroller.clientWidth")
        assert (
            newcomer.page.eval_on_selector_all(".word, .node span, .arc, td, button", rightmost)
            <= width
        )
        assert newcomer.page.evaluate("document.documentElement.scrollWidth") == width
    newcomer.page.click("#zoom-in")
    assert newcomer.page.evaluate("scroller.scrollWidth > scroller.clientWidth")
    newcomer.page.click("#fit")
    assert newcomer.page.evaluate("scroller.scrollWidth <= scroller.clientWidth")


def conditions_in(text):
    return Counter(re.findall(r"\w+\([\w, ]+\)", text))


def test_the_drs_on_the_screen_spans_the_passage_as_in_the_download(newcomer):
    newcomer.parse("A farmer owns a donkey. He feeds it.")
    downloaded = conditions_in(newcomer.download("drs"))
    for number in (1, 2):
        newcomer.go_to(number)
        assert conditions_in(" ".join(newcomer.texts("#drs span"))) == downloaded
    assert {"farmer", "feed"} <= {condition.partition("(")[0] for condition in downloaded}


def test_the_focus_stays_through_corrections_by_keyboard(user):
    keyboard = user.page.keyboard
    for first, last in ((2, 6), (5, 6)):
        for place in (first, last):
            user.word(place).press("Enter")
        user.page.press("#category", "Enter")
        user.wait()
        assert user.has_focus(user.page.locator("#category"))
    user.page.locator("#constraints button").first.press("Enter")
    user.wait()
    assert user.has_focus(user.page.locator("#constraints button"))
    keyboard.press("Enter")
    user.wait()
    assert user.has_focus(user.word(5)) and not user.texts("#constraints button")


def test_escape_cancels_a_selection(user):
    user.word(2).click()
    user.page.press("#category", "Escape")
    assert not user.texts("#words [aria-pressed=true]") and user.has_focus(user.word(2))
    user.word(4).click()
    assert user.texts("#words [aria-pressed=true]") == ["with"]


def test_pasted_conllu_is_converted_and_keeps_its_tree(newcomer):
    newcomer.parse(CONLLU)
    assert newcomer.texts("#list .text") == ["Kyle sees cats.", "They do n't sleep"]
    newcomer.correct(1, 2, r"S\NP")
    written = newcomer.download("conllu")
    assert "# sent_id = second" in written and "\t2\tobj\t" in written


def test_every_download_equals_the_screen(newcomer):
    newcomer.parse(f"{T} He left.\n\nWe fed the cats in the park.")
    newcomer.go_to(1)
    overrule(newcomer)
    newcomer.press("#next")
    newcomer.go_to(3)
    newcomer.press("#next")
    screens = []
    for number in (1, 2, 3):
        newcomer.go_to(number)
        screens.append(
            (newcomer.nodes(), newcomer.texts("#figure .word"), newcomer.texts(".arc title"))
        )
    entries = list(jsonl.read(enumerate(newcomer.download("json").splitlines(), 1), ""))
    records = map(json.loads, newcomer.download("json").splitlines())
    for entry, record, (nodes, words, arcs) in zip(entries, records, screens, strict=True):
        (derivation,) = entry.derivations
        assert [(n.start, n.end, n.category) for n in derivation.made_nodes] == nodes
        assert list(derivation.words) == words
        assert sorted(arcs) == sorted(
            f"“{words[d['argument']]}” is argument {d['slot']} of “{words[d['predicate']]}”"
            for d in record["dependencies"]
        )
    entries[0] = entries[0]._replace(is_continued=True)
    # CoNLL-U also has the spacing and the coarse tags, which `json` lacks.
    tags = [tag for entry in entries for tag in entry.derivations[0].supertags]
    assert re.findall(r"CCG=([^|\s]+)", newcomer.download("conllu")) == tags
    for name in set(formats.WRITERS) - {"conllu"}:
        assert newcomer.download(name) == formats.render(name, entries), name
    assert newcomer.download() == formats.render("auto", entries)


def test_a_file_is_checked_least_confident_first_and_becomes_a_treebank(newcomer, tmp_path):
    newcomer.open(
        "gold.auto", "\ufeff" + AUTO.replace("\n", "\r\n") + "ID=broken\n(<T S 0 2> oops\n"
    )
    assert newcomer.page.locator("#list li").first.get_attribute("aria-current") == "true"
    newcomer.go_to(5)
    assert "line 10" in newcomer.text("#reason")
    shown = [int(text[:-1]) for text in newcomer.texts("#list [title]")]
    assert len(shown) == 4 and shown == sorted(shown)
    assert newcomer.download() == AUTO
    newcomer.go_to(1)
    newcomer.correct(0, 1, r"S/NP")
    corrected = newcomer.nodes()
    newcomer.press("#check")
    assert newcomer.text("#place") != "Sentence 1" and "1 checked" in newcomer.text("#treebank")
    (tmp_path / "treebank.auto").write_text(written := newcomer.download())
    ((_, derivation),) = read_pairs(tmp_path / "treebank.auto")
    assert [(n.start, n.end, n.category) for n in derivation.nodes] == corrected
    assert written.startswith("ID=gold-0 ") and (0, 2, "S[dcl]/NP") in corrected


def test_a_file_that_is_not_utf8_is_refused_and_replaces_nothing(user):
    user.open("notes.txt", "Cats sleep.".encode("utf-16"))
    assert "notes.txt is not UTF-8" in user.text("#source-message")
    assert user.texts("#list .text") == [T]


def test_a_word_offers_its_likely_categories(user):
    before = user.nodes()
    user.page.locator("#figure .word").nth(4).click()
    other = user.page.locator("#candidates [aria-pressed=false]").first
    name = other.locator("code").text_content()
    assert other.locator(".explanation").text_content() == explain(Category(name))
    other.click()
    user.wait()
    assert (4, 5, name) in set(user.nodes()) - set(before)
    assert f"with: {name}, not " in user.text("#difference")


def test_a_reading_shows_how_it_differs_and_undo_goes_back_step_by_step(user):
    first, corrected = user.nodes(), overrule(user)
    user.press("#next")
    assert "Unlike reading 1" in user.text("#difference") and user.texts(".gained, .lost")
    assert len(user.texts(".node.new")) == len([n for n in user.nodes() if n not in corrected])
    user.parse("Cats sleep.")
    assert "lacks 1 sentence that you had worked on" in user.text("#source-note")
    user.press("#undo")
    user.press("#undo")
    assert (user.nodes(), user.page.input_value("#text")) == (corrected, T)
    user.press("#undo")
    assert user.nodes() == first and not user.texts("#constraints button")


def test_a_link_carries_the_corrections_and_leaves_the_receivers_work(user, context, server):
    overrule(user)
    user.press("#next")
    shared = user.nodes(), user.texts("#constraints button")
    user.press("#link")
    link = user.page.input_value("#address")
    user.parse("Cats sleep.")
    with context.new_page() as page:
        receiver = User(page)
        receiver.visit(link)
        assert (receiver.nodes(), receiver.texts("#constraints button")) == shared
        receiver.visit(server.url)
        assert receiver.texts("#list .text") == ["Cats sleep."]
        receiver.visit(f"{server.url}/?{link[link.index('#') : -20]}")
        assert "damaged" in receiver.text("#source-message")


def test_a_link_of_version_1_still_opens(newcomer, server):
    newcomer.visit(f"{server.url}/?#{(Path(__file__).parent / 'link-1.txt').read_text().strip()}")
    assert (2, 7, "NP") in newcomer.nodes() and newcomer.texts("#list .text") == [T]
    assert newcomer.downloaded_nodes() == [newcomer.nodes()]


def test_a_second_tab_does_not_overwrite_the_first(user, context, server):
    with context.new_page() as page:
        other = User(page)
        other.visit(server.url)
        corrected = overrule(user)
        page.wait_for_selector("#constraints button")
        other.press("#check")
    user.reload()
    assert user.nodes() == corrected and user.texts("#list .badge") == ["checked"]


def test_pointing_at_a_word_lights_up_its_arcs_and_conditions(newcomer):
    newcomer.parse("Cats sleep. Kyle sees dogs.")
    newcomer.go_to(2)
    newcomer.correct(1, 1, r"(S\NP)/NP")
    newcomer.page.locator("#figure .word").nth(2).hover()
    assert newcomer.texts(".arc.lit title") == ["“dogs” is argument 2 of “sees”"]
    assert [text[:4] for text in newcomer.texts("#drs .lit")] == ["dog("]


def test_entailment_is_answered_with_its_reasons(newcomer):
    pytest.importorskip("z3")
    newcomer.open("gold.auto", AUTO)
    newcomer.page.fill("#hypothesis", "Kyle sees animals.")
    newcomer.press("#entailment button")
    assert newcomer.text("#answer .badge") == "Yes"
    used = newcomer.texts("#answer li")
    assert used[0] == "1. Kyle sees cats ." and "animal" in used[-1]
    newcomer.page.fill("#hypothesis", "Kyle sees toys.")
    newcomer.press("#entailment .row button")
    assert newcomer.text("#answer .badge") == "Unknown"
    newcomer.press("#answer button")
    assert newcomer.text("#answer .badge") == "Yes" and "toy" in newcomer.texts("#answer li")[-1]
    newcomer.press("#undo")
    assert not newcomer.text("#answer")


def test_a_server_that_is_gone_is_named_and_nothing_is_lost(user):
    corrected = overrule(user)
    user.page.route("**/page/*", lambda route: route.abort())
    user.correct(5, 6, "NP")
    assert "The server cannot be reached" in user.text("#correction-message")
    assert user.nodes() == corrected


def test_markup_shows_as_text_and_an_emoji_as_one_word(newcomer):
    family = "👨\u200d👩\u200d👧"
    newcomer.page.check("#by-line")
    newcomer.parse(f"I like {SCRIPT} a<script>b {family}")
    for part in ("#list", "#words", "#figure", "#drs"):
        assert "<" in newcomer.text(part)
    newcomer.correct(0, 1, "<img src=x>")
    assert "<img" in newcomer.text("#correction-message") and family in newcomer.texts(
        "#words button"
    )
    assert not newcomer.page.locator("main script, main img").count()
    assert newcomer.page.title() == "spacy_ccg"


@pytest.mark.parametrize("name", ["html", "svg"])
def test_markup_shows_as_text_in_a_picture(tab, run, tmp_path, name):
    run(f"parse input -i tokens -f {name} -o out.{name}", f"I like {SCRIPT}")
    tab.goto((tmp_path / f"out.{name}").as_uri())
    assert SCRIPT.split()[0] in tab.locator("svg").text_content()
    assert tab.locator("script, img").count() == 0
