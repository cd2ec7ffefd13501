"""One DRS over many sentences, with presuppositions bound or accommodated (van der Sandt, 1992)."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from operator import attrgetter

from spacy_ccg.grammar import Derivation
from spacy_ccg.semantics.anaphora import Antecedents
from spacy_ccg.semantics.composition import Composer
from spacy_ccg.semantics.conditions import either, role, same
from spacy_ccg.semantics.drs import DRS, NAME, PROPOSITION, Condition, Gap, Part, Referent
from spacy_ccg.semantics.items import DESCRIPTION, Presupposition
from spacy_ccg.semantics.scopes import Layout, Scope, Trigger

# A derivation, and the positions of its words in the text.
PlacedDerivation = tuple[Derivation, Sequence[int]]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Nearly all that is made here stays, so searching it for garbage would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def interpret(sentences: Iterable[PlacedDerivation]) -> DRS:
    """The meaning of a text."""
    return Discourse(guesses=True).extend(sentences)


class Discourse:
    """A text's meaning as it grows.

    Args:
        guesses: Whether a pronoun that fits several phrases takes the likeliest. Otherwise the DRS
            says that it is one of them, which is all that a proof may rely on.
    """

    def __init__(self, guesses: bool = False) -> None:
        self._guesses, self._composer = guesses, Composer()
        self._top: Scope | None = None
        self._antecedents = Antecedents(guesses)
        self._numbers: Counter[str] = Counter()

    @_collector_paused()
    def extend(self, sentences: Iterable[PlacedDerivation]) -> DRS:
        """A box for what these sentences add. It may use the referents of the earlier boxes."""
        box = DRS()
        top = self._top = Scope(box, self._top, is_outermost=True)
        for number, (derivation, positions) in enumerate(sentences):
            items, reason = self._composer.compose(derivation, positions)
            if reason is not None and derivation.words:
                box.gaps.append(Gap(number, reason))
            layout = Layout()
            layout.add(items, top, Part("and") if number else None)
            self._antecedents.add_sentence(layout)
            for trigger in sorted(layout.triggers, key=attrgetter("end")):
                self._resolve(trigger, layout, top)
            self._write(layout)
        return box

    def _resolve(self, trigger: Trigger, layout: Layout, top: Scope) -> None:
        """Bind a presupposition, or move it as high as the referents that it uses allow."""
        assert trigger.scope.parent is not None
        accessible, anaphor = trigger.scope.parent.accessible(), trigger.presupposition
        x, word, used = anaphor.referent, anaphor.word, len(layout.conditions)
        found, is_group = self._antecedents.find(anaphor, accessible)
        is_open = len(found) > 1 and all(y.scope.resolve().is_outermost for y in found)
        if is_group:
            x.conjuncts = found
            layout.add(
                [c for y in found for c in role(word, y, x, "member")], trigger.scope, x.part
            )
        elif is_open and not self._guesses:
            for condition, _ in trigger.conditions:
                condition.referents = ()
            choice = reduce(partial(either, word), (same(word, x, y) for y in found))
            layout.add(choice, trigger.scope, x.part)
        elif found:
            x.alias = found[0]
            if anaphor.binding != NAME:
                return
            # What else is said of a known name is news: "Kim, who is a doctor,".
            for condition, _ in trigger.conditions:
                if condition.kind == condition.word.kind == NAME and x in condition.referents:
                    condition.referents = ()
        height = accessible.index(top)
        if height and _may_vary(anaphor):
            # It stays in the restriction of the nearest quantifier, or in that one's scope.
            cases = (n for n, scope in enumerate(accessible) if scope.is_quantified)
            height = next(cases, height)
        # Most triggers are in the outermost box already.
        for condition, _ in trigger.conditions + layout.conditions[used:] if height else ():
            for referent in condition.referents:
                if referent.sort:
                    scope = referent.resolve().scope.resolve()
                    if scope in accessible:
                        height = min(height, accessible.index(scope))
                    elif scope.box is None and scope is not trigger.scope:
                        height = 0
        trigger.scope.alias = accessible[height]

    def _write(self, layout: Layout) -> None:
        """Fill the boxes. What a bound presupposition said is there already."""
        used: set[Referent] = set()
        for condition, scope in layout.conditions:
            box = scope.box or scope.resolve().box
            if box is not None and _rename(condition):
                box.conditions.append(condition)
                used.update(condition.referents)
        numbers = self._numbers
        for referent in layout.referents:
            if referent in used and (box := referent.scope.resolve().box) is not None:
                numbers[referent.sort] += 1
                referent.name = f"{referent.sort}{numbers[referent.sort]}"
                box.referents.append(referent)


def _may_vary(anaphor: Presupposition) -> bool:
    """Whether a description may fit something else in each case that a quantifier ranges over.

    A predicate may, and so may "the owner of a plane" and "the right to vote".
    """
    x = anaphor.referent
    return anaphor.binding == DESCRIPTION and (
        x.is_predicate
        or any(type(item) is Condition and item.kind == PROPOSITION for item in anaphor.content)
        or any(
            type(item) is Referent and item is not x and item.description and item.word
            for item in anaphor.content
        )
    )


def _rename(condition: Condition) -> bool:
    """Put antecedents in the place of anaphors. False if the condition then says nothing."""
    referents = condition.referents
    for referent in referents:
        if referent.alias is not None or not referent.sort:
            referents = condition.referents = tuple([r.resolve() for r in referents])
            return all(r.sort for r in referents)
    return bool(referents or condition.boxes)
