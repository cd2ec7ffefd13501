"""Between Docs and plain dependency trees."""

import re
from collections.abc import Sequence

import numpy as np
from spacy.attrs import (
    DEP,
    ENT_IOB,
    ENT_TYPE,
    HEAD,
    LEMMA,
    MORPH,
    ORTH,
    POS,
    SENT_START,
    SPACY,
    TAG,
)
from spacy.language import Language
from spacy.parts_of_speech import IDS as COARSE_TAGS
from spacy.tokens import Doc, Span
from spacy.tokens import Token as DocToken
from spacy.vocab import Vocab

from spacy_ccg.analysis.chunks import iob_tags
from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en.features import penn_tags
from spacy_ccg.lang.en.tags import PENN_TAGS
from spacy_ccg.pipeline.entities import entity_tag

# C&C's names, which Boxer and LangPro expect, for spaCy's kinds of entity.
_ENTITIES = {"PERSON": "PER", "GPE": "LOC", "FAC": "LOC", "DATE": "DAT", "TIME": "TIM"}
_ENTITIES |= {"MONEY": "MON", "PERCENT": "PCT"}
_FEATURE = re.compile(r"(?:^|(?<=\|))[A-Z][\w\[\]]*=[\w,]+(?=\||$)")


def plain_doc(vocab: Vocab, words: Sequence[str], spaces: Sequence[bool] | None = None) -> Doc:
    """One sentence with no annotation."""
    starts: list[bool | int | None] = [index == 0 for index in range(len(words))]
    return Doc(vocab, list(words), list(spaces or [True] * len(words)), sent_starts=starts)


def sentence_doc(nlp: Language, text: str) -> Doc:
    """The text tokenised, and marked as one sentence."""
    doc = nlp.tokenizer(text)
    starts = np.where(np.arange(len(doc)) == 0, 1, -1).astype(np.int64)
    return doc.from_array([SENT_START], starts.view(np.uint64)) if len(doc) else doc


def tree_doc(vocab: Vocab, tokens: Sequence[Token]) -> Doc:
    """One sentence with its tags and lemmas, and its tree if it has one."""
    has_tree = len(tokens) == 1 or any(token.head != i for i, token in enumerate(tokens))
    return Doc(
        vocab,
        [token.form for token in tokens],
        [token.space for token in tokens],
        tags=[token.tag for token in tokens],
        pos=[token.pos if token.pos in COARSE_TAGS else "" for token in tokens],
        # spaCy refuses features that are not spelt as UD's, such as those of CoNLL-X.
        morphs=["|".join(_FEATURE.findall(token.features)) for token in tokens],
        lemmas=[token.lemma for token in tokens],
        heads=[token.head for token in tokens] if has_tree else None,
        deps=[token.label or "dep" for token in tokens] if has_tree else None,
        ents=[token.entity or "O" for token in tokens] if tokens and tokens[0].entity else None,
        sent_starts=None if has_tree else [index == 0 for index in range(len(tokens))],
    )


def read_tokens(sentence: Span) -> list[Token]:
    """The tree of a sentence."""
    strings, table = (
        sentence.doc.vocab.strings,
        sentence.to_array([ORTH, LEMMA, POS, TAG, DEP, SPACY, MORPH, ENT_TYPE, ENT_IOB, HEAD]),
    )
    heads = (np.arange(len(table)) + table[:, -1].view(np.int64)).tolist()
    return [
        Token(
            strings[form],
            strings[lemma],
            strings[pos],
            strings[tag],
            head,
            strings[label],
            bool(space),
            strings[features].strip("_"),
            entity_tag(strings[entity], iob),
        )
        for (form, lemma, pos, tag, label, space, features, entity, iob, _), head in zip(
            table.tolist(), heads, strict=True
        )
    ]


def read_words(sentence: Span) -> list[Token]:
    """The tree of a sentence, without its tokens of white space."""
    tokens = read_tokens(sentence)
    spaces = {position for position, token in enumerate(tokens) if token.form.isspace()}
    if not spaces:
        return tokens
    # This is imported late, since the whole package is slow to import.
    from spacy_ccg.treebank.dependency.editing import without

    for position in spaces - {0}:
        tokens[position - 1] = tokens[position - 1]._replace(space=True)
    return without(tokens, spaces)


def read_columns(span: Span) -> tuple[tuple[str, ...], ...]:
    """The words, tags, lemmas and entities, less white space. Without any entity, that is empty.

    A word without a Penn tag has the one that its features give, or else its coarse tag.
    """
    # `Span.to_array` takes several times as long as reading the tokens' attributes.
    tokens = list(span)
    words = [token.orth_ for token in tokens]
    if any(map(str.isspace, words)):
        tokens = [token for token, word in zip(tokens, words, strict=True) if not word.isspace()]
        words = [token.orth_ for token in tokens]
    tags = [token.tag_ for token in tokens]
    if not PENN_TAGS.issuperset(tags):
        coarse, features = [t.pos_ for t in tokens], [str(t.morph) for t in tokens]
        found = zip(penn_tags(words, coarse, tags, features), coarse, tags, strict=True)
        tags = [penn or pos or own for penn, pos, own in found]
    return tuple(words), tuple(tags), tuple([t.lemma_ for t in tokens]), _entity_tags(tokens)


def _entity_tags(tokens: Sequence[DocToken]) -> tuple[str, ...]:
    named = [place for place, token in enumerate(tokens) if token.ent_type]
    labels = [("", False)] * len(tokens)
    for place in named:
        label = tokens[place].ent_type_
        labels[place] = _ENTITIES.get(label, label), tokens[place].ent_iob_ == "B"
    return iob_tags(labels) if named else ()
