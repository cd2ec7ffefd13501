"""The `ccg_constraints` component: entities, noun chunks and terms as constraints."""

from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_ccg.errors import CCGError
from spacy_ccg.pipeline.terms import TermMatcher

# A noun with one of these labels modifies something, so its phrase is no NP.
_MODIFIERS = frozenset("compound amod nummod quantmod advmod npadvmod flat dep".split())
_ADVERBIAL_SUBTYPES = (":npmod", ":tmod", ":unmarked")
_PRENOMINAL = frozenset("det poss nmod:poss amod compound nummod nmod quantmod".split())
_WH_WORDS = frozenset("what which whose who whom whatever whichever how that".split())


class ConstraintFinder:
    """Adds to a span group. The spans already there win over any that would cross them."""

    def __init__(
        self, nlp: Language, spans_key: str, ents: bool, noun_chunks: bool, terms: Sequence[str]
    ) -> None:
        if not (ents or noun_chunks or terms):
            raise CCGError("ccg_constraints needs a source: set ents, noun_chunks or terms")
        self.spans_key, self.ents, self.noun_chunks = spans_key, ents, noun_chunks
        self.matcher = TermMatcher(nlp, terms)

    def __call__(self, doc: Doc) -> Doc:
        chosen = list(doc.spans.get(self.spans_key, ()))
        at_token: dict[int, list[Span]] = {}

        def place(span: Span) -> None:
            for index in range(span.start, span.end):
                at_token.setdefault(index, []).append(span)

        for span in chosen:
            place(span)
        for span, given in self._candidates(doc):
            around = (*at_token.get(span.start, ()), *at_token.get(span.end - 1, ()))
            is_free = not any(_clashes(span, other) for other in around)
            label = given or ("NP" if _is_noun_phrase(span) else "")
            if is_free and not any(t.is_sent_start for t in span[1:]) and (label or len(span) > 1):
                chosen.append(Span(doc, span.start, span.end, label))
                place(chosen[-1])
        doc.spans[self.spans_key] = chosen
        return doc

    def _candidates(self, doc: Doc) -> Iterator[tuple[Span, str]]:
        """Each span, and any category that it is given."""
        terms = sorted(self.matcher(doc), key=lambda s: (-len(s), s.start))
        yield from ((term, term.label_) for term in terms)
        yield from ((span, "") for span in self._found_by_models(doc))

    def _found_by_models(self, doc: Doc) -> Iterator[Span]:
        if self.ents:
            # Some models put the possessive marker into the name.
            yield from (
                ent[:-1] if len(ent) > 1 and ent[-1].tag_ == "POS" else ent for ent in doc.ents
            )
        if self.noun_chunks:
            # A pronoun may be an expletive, and a wh-phrase takes the clause after it.
            chunks = (chunk for chunk in doc.noun_chunks if chunk.root.pos_ != "PRON")
            yield from (chunk for chunk in chunks if chunk[0].lower_ not in _WH_WORDS)


def _clashes(one: Span, other: Span) -> bool:
    if one.start == other.start or one.end == other.end:
        is_same = (one.start, one.end) == (other.start, other.end)
        return is_same or other.label_ == "X"
    return (one.start < other.start) == (one.end < other.end) or other.label_ == "X"


def _is_noun_phrase(span: Span) -> bool:
    """False for "New York" in "the New York office". Without a parse there is no telling."""
    root = span.root
    if not root.dep_:
        return True
    is_before_noun = root.dep_ == "nmod" and root.i < root.head.i
    if root.dep_ in _MODIFIERS or root.dep_.endswith(_ADVERBIAL_SUBTYPES) or is_before_noun:
        return False
    return not any(t.i < span.start and t.dep_ in _PRENOMINAL for t in root.lefts)
