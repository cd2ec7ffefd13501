"""What a category says of its word: its kind, and the role of each of its slots."""

from functools import lru_cache
from typing import NamedTuple

from spacy_ccg.grammar import Category, Derivation
from spacy_ccg.grammar.category import BACKWARD, FORWARD, Atom, Functor
from spacy_ccg.grammar.coindexation import passes_head
from spacy_ccg.lang.en import WORDS

# The words whose relations their category does not settle.
_WORDS = {
    "be": WORDS["be"],
    "auxiliary": WORDS["have"] | WORDS["do"] | WORDS["get"] | WORDS["modal"],
    "marker": WORDS["complementiser"],
    "bracket": WORDS["opening_bracket"],
    "dash": WORDS["dash"],
}
SPECIAL_WORDS = frozenset().union(*_WORDS.values())

_INTRODUCED = ("em", "bem", "for", "poss", "qem", "wq")
_UNDER_AUXILIARY = tuple(rf"S[{form}]\NP" for form in ("b", "pt", "pss", "ng"))
_PREPOSITIONS = {"PP": "preposition_of_pp", "VP": "preposition_of_vp", "CLAUSE": "subordinator"}


class Frame(NamedTuple):
    """A kind of word, as relations.txt names it, and each slot's role and class of argument.

    Attributes:
        inner: The slot of the verb that an auxiliary, a marker or a wh-word stands for, or 0.
    """

    kind: str
    slots: dict[int, tuple[str, str]]
    inner: int
    is_passive: bool


def class_of(category: Category) -> str:
    """NP, N, PP, ADJ, VP or CLAUSE, for an argument that may lack an argument of its own."""
    first = next(category.atoms())
    if first.name != "S":
        return "MODIFIER" if category.is_modifier else first.name
    if first.feature in ("adj", "asup"):
        return "ADJ"
    return "VP" if r"S\NP" in category.shape and first.feature != "dcl" else "CLAUSE"


def frames_of(derivation: Derivation) -> list[Frame]:
    """Each word's frame."""
    words, tags = map(str.lower, derivation.words), derivation.tags or [""] * len(derivation.words)
    return [
        frame_of(category, word if word in SPECIAL_WORDS else None, tag == "RP")
        for category, word, tag in zip(derivation.supertags, words, tags, strict=True)
    ]


@lru_cache(maxsize=4096)
def frame_of(category: Category, word: str | None, is_particle: bool) -> Frame:
    """The frame of a word, which is given in lower case if it is one of `SPECIAL_WORDS`."""
    layers: list[Functor] = []
    core = category
    while isinstance(core, Functor):
        layers.insert(0, core)
        core = core.result
    assert isinstance(core, Atom) or not layers
    hosts = [n for n, f in enumerate(layers, 1) if passes_head(f)]
    host = hosts[-1] if hosts else 0
    slots = {n: ("object", class_of(f.argument)) for n, f in enumerate(layers, 1) if n > host}
    first = next(category.atoms())
    if host:
        kind = _modifier_kind(layers[host - 1], layers[host:], word, is_particle)
        slots[host] = "host", "*"
    elif first.name == "S" and first.feature not in _INTRODUCED and layers:
        kind = _predicate_kind(first, layers, slots, word)
    else:
        kind = _other_kind(first, layers, word)
    verbal = [n for n, (_, argument) in slots.items() if argument in ("VP", "CLAUSE")]
    inner = verbal[0] if verbal and kind in ("auxiliary", "marker", "wh", "wh_adverb") else 0
    return Frame(kind, slots, inner, first.feature == "pss")


def _modifier_kind(core: Functor, more: list[Functor], word: str | None, is_particle: bool) -> str:
    if not core.is_modifier:
        return "possessive" if more and more[0].slash == BACKWARD else "determiner"
    if not more:
        return "particle" if is_particle else "modifier"
    for kind in ("bracket", "dash"):
        if word in _WORDS[kind]:
            return kind
    argument = class_of(more[0].argument)
    if argument == "CLAUSE" and core.argument.shape in ("N", "NP"):
        return "relative"
    return _PREPOSITIONS.get(argument, "preposition")


def _predicate_kind(
    result: Atom, layers: list[Functor], slots: dict[int, tuple[str, str]], word: str | None
) -> str:
    """The kind of a verb or adjective. Its subject and any second object are marked in `slots`."""
    nominals = [n for n, (_, argument) in slots.items() if argument == "NP"]
    if nominals:
        # The subject of "is it odd" and "said Kyle" is the last NP, which the verb takes first.
        # So is that of "“David,” she said".
        is_plain = [n for n in nominals if layers[n - 1].slash == BACKWARD] == [1]
        slots[nominals.pop(0 if is_plain else -1)] = "subject", "NP"
    if result.feature in ("adj", "asup"):
        slots.update({n: ("before", "NP") for n in nominals if layers[n - 1].slash != FORWARD})
        return "adjective"
    if len(nominals) == 2:
        slots[nominals[0]] = "second", "NP"
    takes_verb = any(layer.argument in _UNDER_AUXILIARY for layer in layers) and not nominals
    if takes_verb and result.feature == "to":
        return "marker"
    if takes_verb and (word in _WORDS["be"] or word in _WORDS["auxiliary"]):
        return "auxiliary"
    return "copula" if word in _WORDS["be"] else "verb"


def _other_kind(result: Atom, layers: list[Functor], word: str | None) -> str:
    if result.name == "S" and layers:
        if word in _WORDS["marker"]:
            return "marker"
        return "wh" if isinstance(layers[0].argument, Functor) else "wh_adverb"
    if result.name == "NP" and layers:
        return "free_relative"
    return "case" if result.name == "PP" else "noun"
