"""Corpora, training and adaptation, for the commands and the workflow alike."""
