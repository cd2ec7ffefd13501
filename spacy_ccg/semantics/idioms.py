"""Finds the phrases in WordNet that do not mean what their head does: "sea lion", "pass away"."""

from functools import lru_cache

from spacy_ccg.semantics.wordnet import Field, bundled_wordnet

_CONCRETE = Field.ANIMAL, Field.ARTEFACT, Field.FOOD, Field.PLANT


@lru_cache(maxsize=16384)
def is_other_thing(modifier: str, noun: str) -> bool:
    """Whether the two words name an animal, a plant, a food or a made thing of another kind.

    A "yellow jacket" is nearly always a jacket, so a colour makes none.
    """
    wordnet = bundled_wordnet()
    senses = [sense.synset for sense in wordnet.senses(f"{modifier}_{noun}", "n")]
    if not any(wordnet.field(synset) in _CONCRETE for synset in senses):
        return False
    if any(wordnet.is_a(synset, "color") for synset in wordnet.usual_senses(modifier, "n")):
        return False
    above = {ancestor for synset in senses for ancestor in wordnet.ancestors(synset)}
    return above.isdisjoint(wordnet.usual_senses(noun, "n"))


def is_other_act(verb: str, particle: str) -> bool:
    """Whether a verb with this particle is in another field, as "pass away" is from "pass"."""
    word_class = bundled_wordnet().word_class
    return word_class(f"{verb}_{particle}", "v").field not in (0, word_class(verb, "v").field)
