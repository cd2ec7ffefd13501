"""Says in words what a category, a feature or a rule means."""

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.layout import SYMBOLS
from spacy_ccg.grammar import Category, Rule
from spacy_ccg.grammar.category import FORWARD, Atom, Conjunct, Functor
from spacy_ccg.grammar.tables import read_table

_GLOSSARY = {
    (kind, name): " ".join(words)
    for kind, name, *words in read_table("spacy_ccg.grammar", "glossary.txt")
}
_RULE_OF_SYMBOL = {symbol: rule.value for rule, symbol in SYMBOLS.items() if symbol}


def explain(term: str | None) -> str | None:
    r"""Explain a category such as `S[dcl]\NP`, a feature such as `dcl`, a slash or a rule.

    Like `spacy.explain`, this gives None for a term that it does not know.
    """
    if term is None:
        return None
    if isinstance(term, Rule):
        sentences = [_GLOSSARY["rule", term.value]]
    else:
        name = term.strip()
        sentences = _of_category(name) if isinstance(term, Category) else _of_name(name)
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences) or None


def _of_name(name: str) -> list[str]:
    """A name may be of several kinds, as "conj" is."""
    feature = name[1:-1] if name.startswith("[") and name.endswith("]") else name
    keys = ("sign", name), ("feature", feature), ("rule", _RULE_OF_SYMBOL.get(name, name))
    return _of_category(name) + [_GLOSSARY[key] for key in keys if key in _GLOSSARY]


def _of_category(name: str) -> list[str]:
    try:
        category = Category(name)
    except CCGError:
        return []
    if not any(("phrase", atom.name) in _GLOSSARY for atom in category.atoms()):
        return []
    if isinstance(category, Conjunct):
        return [f"{_phrase(category.base)} with the conjunction or comma before it"]
    if isinstance(category, Atom):
        feature = _GLOSSARY.get(("feature", category.feature))
        return [_phrase(category), *([f"[{category.feature}] means {feature}"] if feature else [])]
    assert isinstance(category, Functor)
    if phrase := _GLOSSARY.get(("phrase", category)):
        return [phrase, "it lacks only its subject, a noun phrase on its left"]
    word = _GLOSSARY.get(("word", category)) or _GLOSSARY.get(("word", category.shape))
    return [*([word] if word else []), f"it {_behaviour(category)}"]


def _behaviour(category: Functor) -> str:
    """What a functor takes, in order, and what comes of it."""
    taken: list[str] = []
    part: Category = category
    while isinstance(part, Functor) and not part.is_modifier:
        taken.append(f"{_phrase(part.argument)} {_side(part)}")
        part = part.result
        # A finite verb's subject is spelt out. "Seen" is best said to give a verb phrase.
        if ("phrase", part) in _GLOSSARY and part != r"S[dcl]\NP":
            break
    if isinstance(part, Functor) and part.is_modifier:
        end = f"modifies {_phrase(part.argument)} {_side(part)}"
    else:
        end = f"gives {_phrase(part)}"
    return f"takes {', then '.join(taken)}, and {end}" if taken else end


def _phrase(category: Category) -> str:
    if named := _GLOSSARY.get(("phrase", category)):
        return named
    if not isinstance(category, Functor):
        plain = _GLOSSARY.get(("phrase", category.shape))
        return f"{plain} ({category})" if plain else f"a phrase of the category {category}"
    if category.is_modifier:
        return f"a modifier of {_phrase(category.argument)}"
    return f"({_phrase(category.result)} that lacks {_phrase(category.argument)} {_side(category)})"


def _side(category: Functor) -> str:
    return "on its right" if category.slash == FORWARD else "on its left"
