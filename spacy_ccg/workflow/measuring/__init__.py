"""The steps that measure the parsers and the converter."""
