"""One DRS over many sentences, with presuppositions bound or accommodated (van der Sandt, 1992)."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter

from spacy_ccg.grammar import Derivation
from spacy_ccg.semantics.anaphora import Antecedents
from spacy_ccg.semantics.composition import compose
from spacy_ccg.semantics.drs import DRS, NAME, Condition, Gap, Part, Referent
from spacy_ccg.semantics.phrases import read_words
from spacy_ccg.semantics.scopes import Layout, Scope, Trigger

# A derivation, and the positions of its words in the text.
Sentence = tuple[Derivation, Sequence[int]]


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


def interpret(sentences: Iterable[Sentence]) -> DRS:
    """The meaning of a text."""
    return Discourse().extend(sentences)


class Discourse:
    """A text's meaning as it grows."""

    def __init__(self) -> None:
        self._top: Scope | None = None
        self._antecedents = Antecedents()
        self._numbers: Counter[str] = Counter()

    @_collector_paused()
    def extend(self, sentences: Iterable[Sentence]) -> DRS:
        """A box for what these sentences add. It may use the referents of the earlier boxes."""
        box = DRS()
        top = self._top = Scope(box, self._top)
        for number, (derivation, positions) in enumerate(sentences):
            items, reason = compose(derivation, read_words(derivation, positions))
            if reason is not None and derivation.words:
                box.gaps.append(Gap(number, reason))
            layout = Layout()
            layout.add(items, top, Part("and") if number else None)
            self._antecedents.add_sentence(layout)
            for trigger in sorted(layout.triggers, key=attrgetter("end")):
                self._resolve(trigger, top)
            self._write(layout)
        return box

    def _resolve(self, trigger: Trigger, top: Scope) -> None:
        """Bind a presupposition, or move it as high as the referents that it uses allow."""
        assert trigger.scope.parent is not None
        accessible, anaphor = trigger.scope.parent.accessible(), trigger.presupposition
        antecedent = anaphor.referent.alias = self._antecedents.find(anaphor, accessible)
        if antecedent is not None:
            if anaphor.binding != NAME:
                return
            # What else is said of a known name is news: "Kim, who is a doctor,".
            for condition, _ in trigger.conditions:
                if condition.kind == NAME and anaphor.referent in condition.referents:
                    condition.referents = ()
        height = accessible.index(top)
        for condition, _ in trigger.conditions:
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


def _rename(condition: Condition) -> bool:
    """Put antecedents in the place of anaphors. False if the condition then says nothing."""
    referents = condition.referents
    for referent in referents:
        if referent.alias is not None or not referent.sort:
            referents = condition.referents = tuple([r.resolve() for r in referents])
            return all(r.sort for r in referents)
    return bool(referents or condition.boxes)
