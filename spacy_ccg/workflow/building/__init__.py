"""The steps that parse the sources and build the open CCGbank."""
