"""A converter that obeys its tree gives a finite main clause a clause's category."""

from collections.abc import Callable

from spacy_ccg.decoding import Decoder, Result
from spacy_ccg.formats.tokens import Token


def as_main_clause(
    search: Callable[[Decoder], Result], decoder: Decoder, tree: Callable[[], list[Token]]
) -> Result:
    """The search's result; or, if that misses the tree's main clause, the best one that has it.

    The scores of supertags and heads say little about the root, so a long clause can come out as a
    noun phrase with a reduced relative. Roots that the user chose stay as they are.
    """
    # This is imported late, since the whole package is slow to import.
    from spacy_ccg.treebank.contradictions import CLAUSES, claims

    result = search(decoder)
    if result.reason is not None or result.analyses[0].steps[-1][0] in CLAUSES:
        return result
    roots = tuple(root for root in CLAUSES if root in decoder.grammar.roots)
    if decoder.settings.roots is None and roots and any(c.role == "clause" for c in claims(tree())):
        clause = search(decoder.with_roots(roots))
        return clause if clause.reason is None else result
    return result
