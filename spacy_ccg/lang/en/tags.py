"""Classes of Penn tags."""

FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
VERBS = FINITE | {"VB", "VBG", "VBN"}
NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
ADJECTIVES = frozenset({"JJ", "JJR", "JJS"})
ADVERBS = frozenset({"RB", "RBR", "RBS"})
PREPOSITIONS = frozenset({"IN", "TO"})
WH_WORDS = frozenset({"WDT", "WP", "WP$", "WRB"})
MARKS = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})
CLAUSES = frozenset({"S", "SBAR", "SBARQ", "SQ", "SINV"})
DETERMINERS = frozenset({"DT", "PRP$", "WDT", "WP$"})
# With the tags that later treebanks and spaCy add.
PENN_TAGS = VERBS.union(
    *(NOUNS, ADJECTIVES, ADVERBS, PREPOSITIONS, WH_WORDS, MARKS, DETERMINERS),
    "CC CD EX FW LS PDT POS PRP RP SYM UH $ # ADD AFX GW XX _SP".split(),
)
