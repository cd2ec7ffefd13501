"""Penn tags for words that have none, or have those of another tag set, from UD's features."""

from collections.abc import Sequence
from functools import lru_cache

from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import PENN_TAGS

_DEGREES = {"Pos": "", "Cmp": "R", "Sup": "S"}
# With this share of tags that Penn lacks, any that it has are alike only by chance.
_FOREIGN = 0.25


def penn_tags(
    forms: Sequence[str], coarse: Sequence[str], fine: Sequence[str], features: Sequence[str]
) -> list[str]:
    """A Penn tag for each word of a sentence, or "" where nothing gives one."""
    # LinES tags adjectives POS, which is Penn's possessive.
    is_penn = [
        tag in PENN_TAGS and (tag, pos) not in (("POS", "ADJ"), ("POS", "ADV"))
        for tag, pos in zip(fine, coarse, strict=True)
    ]
    given = sum(map(bool, fine))
    is_foreign = given - sum(is_penn) > _FOREIGN * given
    return [
        tag if fits and not is_foreign else _from_features(form.lower(), pos, own)
        for form, pos, tag, own, fits in zip(forms, coarse, fine, features, is_penn, strict=True)
    ]


@lru_cache(maxsize=8192)
def _from_features(form: str, pos: str, spelled: str) -> str:
    features = dict(item.partition("=")[::2] for item in spelled.split("|"))
    if pos in ("VERB", "AUX"):
        return "MD" if pos == "AUX" and form in WORDS["modal"] else _verb_tag(form, features)
    if {"Int", "Rel"} & set(features.get("PronType", "").split(",")):
        if features.get("Poss"):
            return "WP$"
        return "WRB" if pos in ("ADV", "SCONJ") else "WP" if form in WORDS["wh_noun"] else "WDT"
    if pos in ("NOUN", "PROPN") and "Number" in features:
        return ("NN" if pos == "NOUN" else "NNP") + ("" if features["Number"] == "Sing" else "S")
    if pos in ("ADJ", "ADV") and features.get("Degree") in _DEGREES:
        return ("JJ" if pos == "ADJ" else "RB") + _DEGREES[features["Degree"]]
    if pos == "PRON" and features.get("PronType") == "Prs":
        return "PRP$" if features.get("Poss") else "PRP"
    return ""


def _verb_tag(form: str, features: dict[str, str]) -> str:
    kind, tense = features.get("VerbForm"), features.get("Tense")
    if kind == "Inf" or features.get("Mood") == "Imp":
        return "VB"
    if kind in ("Ger", "Part"):
        return "VBG" if kind == "Ger" or tense == "Pres" or form.endswith("ing") else "VBN"
    if tense == "Past":
        return "VBD"
    if tense == "Pres":
        return "VBZ" if form.endswith("s") and not form.endswith("ss") else "VBP"
    return "VB" if features.get("Mood") == "Sub" else ""
