"""Sentences laid out as people type them, with the marks that mislead a splitter of sentences."""

import random
import re
import string
import textwrap
from collections.abc import Sequence

# Stands before each sentence of a text. It is no part of the text.
START = "\ue000"

Paragraph = list[str]

_BEFORE_NUMBERS = (
    "approx. ca. c. No. No. No. no. Nos. nos. pp. p. Fig. fig. Figs. Vol. vol. Sec. sec. Art. art. "
    "Ch. ch. "
    "chap. para. Eq. eq. ref. Ref. est. max. min. avg. ext. Apt. Rm. Tab. Sept. Oct. Jan. Feb. Op."
).split()
_TITLES = (
    "Mr. Mrs. Ms. Dr. Prof. Sgt. Cpl. Pvt. Lt. Capt. Maj. Col. Gen. Adm. Cmdr. Brig. Det. Insp. "
    "Supt. Rev. Fr. Sr. Hon. Gov. Sen. Rep. Pres. Amb. Atty. St. Mt. Ft. Messrs. Mme. Mlle."
).split()
_AFTER_NAMES = "Inc. Corp. Co. Ltd. Bros. Jr. Sr. Ave. Blvd. Rd. St. Dept. Univ. Assn.".split()
_ASIDES = "e.g. i.e. cf. c.f. viz. esp. incl. vs. resp.".split()
_LETTERED = (
    "vitamin plan type grade group class hepatitis section appendix gate point figure model phase "
    "option block series category row exhibit size"
).split()
_LAST_WORDS = (
    "in the U.S.", "to the U.S.", "in the U.K.", "at the U.N.", "in Washington, D.C.", "at 5 p.m.",
    "by 9 a.m.", "etc.", "at Acme Inc.", "in 300 B.C.", "a Ph.D.",
)  # fmt: skip
_SAID = "asked said cried replied shouted wondered whispered demanded exclaimed yelled".split()
_BULLETS = "- ", "* ", "• ", "– ", "{n}. ", "{n}. ", "{n}) ", "({n}) ", "{a}. ", "{a}) ", ""
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}\b(?= [a-z(])")


class Typist:
    """Lays out texts at random. `short` are sentences to quote and to list."""

    def __init__(self, short: Sequence[str], names: Sequence[str]) -> None:
        self.chance, self._short, self._names = random.Random(0), short, names
        self._spoken = [text for text in short if text[-1] in "?!"]

    def text(self, paragraphs: Sequence[Paragraph], traps: float) -> str:
        """The paragraphs in one layout. A share `traps` of the sentences gets a misleading mark."""
        chance = self.chance
        between = chance.choice(["\n\n", "\n\n", "\n", "\n", " ", " ", " "])
        (within,) = chance.choices([" ", "  ", "\n"], [88, 5, 7])
        is_cited, width = chance.random() < traps / 2, chance.randint(50, 90)
        is_wrapped = between != "\n" and within != "\n" and chance.random() < 0.2
        blocks = []
        for paragraph in paragraphs:
            own = [self._with_trap(s) if chance.random() < traps else s for s in paragraph]
            block = "".join(START + text + self._ending(text, within, is_cited) for text in own)
            blocks.append(self._wrap(block, width) if is_wrapped else block.rstrip())
            if between != " " and chance.random() < traps / 2:
                blocks.append(self._heading() if chance.random() < 0.4 else self._list())
        text, style = between.join(blocks), chance.random()
        return text.lower() if style < 0.04 else text.upper() if style < 0.05 else text

    def alone(self, sentence: str) -> str:
        """One sentence, perhaps without its full stop, in title case, or with a line break."""
        text = self._with_trap(sentence) if self.chance.random() < 0.3 else sentence
        text, style = text.rstrip(".") if self.chance.random() < 0.6 else text, self.chance.random()
        if style < 0.1:
            return START + string.capwords(text)
        places = [found.start() for found in re.finditer("(?<=[a-z,]) (?=[a-z])", text)]
        if style < 0.3 and places:
            place = self.chance.choice(places)
            return f"{START}{text[:place]}\n{text[place + 1 :]}"
        return START + text

    def _wrap(self, text: str, width: int) -> str:
        return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)

    def _ending(self, sentence: str, space: str, is_cited: bool) -> str:
        if sentence[-1] not in ".?!":
            return space
        if is_cited and self.chance.random() < 0.5:
            count = self.chance.choice([1, 1, 1, 2, 3])
            return "".join(f"[{self.chance.randint(1, 40)}]" for _ in range(count)) + space
        return "" if self.chance.random() < (0.1 if sentence[-2:-1].isdigit() else 0.004) else space

    def _heading(self) -> str:
        words = re.findall("[A-Za-z]{4,}", self.chance.choice(self._short)) or ["Notes"]
        heading = " ".join(words[-self.chance.randint(1, 4) :])
        return START + self.chance.choice([heading.title(), heading.capitalize(), heading.upper()])

    def _list(self) -> str:
        bullet, items = self.chance.choice(_BULLETS), self.chance.sample(self._short, 4)
        if self.chance.random() < 0.6:
            items = [item.rstrip(".") for item in items]
            if bullet and self.chance.random() < 0.5:
                items = [" ".join(item.split()[-self.chance.randint(1, 4) :]) for item in items]
        is_inline = "{n}" in bullet and items[0][-1] == "." and self.chance.random() < 0.4
        marks = (bullet.format(n=number + 1, a="abcd"[number]) for number in range(4))
        lines = [START + mark + item for mark, item in zip(marks, items, strict=True)]
        return (" " if is_inline else "\n").join(lines[: self.chance.randint(2, 4)])

    def _with_trap(self, sentence: str) -> str:
        pick, kind = self.chance.choice, self.chance.randrange(9)
        name, letter = pick(self._names), pick(string.ascii_uppercase)
        if kind == 0:
            return re.sub(r"(?<= )(?=\d)", f"{pick(_BEFORE_NUMBERS)} ", sentence, count=1)
        if kind == 1:
            reference = f"{pick(_BEFORE_NUMBERS)} {self.chance.randint(1, 300)}"
            inserted = pick([f" ({reference})", f" in {reference}", f" {reference}"])
            return re.sub(
                r"(?<=[a-z]{3})(?= (in|of|and|to|for|is)\b|\.$)", inserted, sentence, count=1
            )
        if kind in (2, 3):
            named = pick(
                [f"{pick(_TITLES)} {name}"] * 2
                + [f"{letter}. {name}", f"{pick(self._names)} {letter}. {name}"]
            )
            return re.sub(rf"^(He|She)\b|{_NAME.pattern}", named, sentence, count=1)
        if kind == 4:
            year = self.chance.randint(1950, 2025)
            after = pick([f"et al. ({year})", "et al.", f"et al. {year}", pick(_AFTER_NAMES)])
            return re.sub(rf"^(They|We)\b|{_NAME.pattern}", f"{name} {after}", sentence, count=1)
        if kind == 5:
            return re.sub(r"(?<=, )(?=[A-Za-z])", f"{pick(_ASIDES)} ", sentence, count=1)
        if kind == 6:
            ending = pick([f"{pick(_LETTERED)} {letter}.", pick(_LAST_WORDS)])
            return re.sub(r"(?<= )[a-z]+\.$", ending, sentence)
        marks = pick(['""', '""', "“”", "''", "‘’"])
        speech = pick(self._spoken).join(marks)
        speaker = pick([name, name, "he", "she", "I", "the boy", f"{pick(_TITLES)} {name}"])
        said = pick([f"{speaker} {pick(_SAID)}"] * 2 + [f"{pick(_SAID)} {speaker}"])
        manner = pick(["", "", "", " again", " her", " quietly", f" {pick(self._names)}"])
        return f"{speech} {said}{manner}." if kind == 7 else speech
