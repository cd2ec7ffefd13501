"""Penn-style bracketed trees, and the passes that bring all sources to one shape."""
