"""Function tags, which say what a phrase does in its clause."""

from enum import StrEnum, auto


class Tag(StrEnum):
    """Those of the Penn guidelines that the rules read, and some that the passes add."""

    SBJ = auto()  # subject
    PRD = auto()  # predicate that is not a verb phrase
    CLR = auto()  # "closely related": a complement
    DTV = auto()  # dative
    PUT = auto()  # the place that "put" needs
    NOM = auto()  # a clause used as a noun phrase
    CLF = auto()  # cleft sentence
    ADV = auto()  # adjunct of no particular kind
    BNF = auto()  # for whose benefit
    DIR = auto()  # direction
    ETC = auto()  # "and so on"
    EXT = auto()  # extent: "rose 5 %"
    LOC = auto()  # place
    MNR = auto()  # manner
    PRP = auto()  # purpose or reason
    TMP = auto()  # time
    VOC = auto()  # the person addressed

    COMPOUND = auto()  # a hyphenated word
    EXPL = auto()  # an "it" that refers to nothing
    FRONTED = auto()  # an argument before an inverted or a reporting verb
    GAPPED = auto()  # parallel to a phrase of another conjunct
    OP = auto()  # has a wh-word that is not spoken: "cats Kyle saw"
    QUESTION = auto()  # a sentence that ends in a question mark
    RNR = auto()  # shared by the conjuncts before it: "likes and feeds cats"
    SMALL = auto()  # the subject or predicate of a small clause: "calls it easy"
    TOPIC = auto()  # an object before its subject: "cats, Kyle likes"


ADVERBIAL = frozenset(
    {Tag.ADV, Tag.VOC, Tag.BNF, Tag.DIR, Tag.EXT, Tag.LOC, Tag.MNR, Tag.PRP, Tag.TMP, Tag.ETC}
)
COMPLEMENT = frozenset({Tag.CLR, Tag.DTV, Tag.PUT})
