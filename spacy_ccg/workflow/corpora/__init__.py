"""Readers for the outside data, and the sentences that we make by rule."""
