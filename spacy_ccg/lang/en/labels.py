"""The classes of words that decide the labels of dependency trees."""

from spacy_ccg.grammar.tables import read_classes

LABEL_WORDS = read_classes(__package__, "label_words.txt")
