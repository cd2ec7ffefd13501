"""Facts about a language: its word classes, tags and spellings."""
