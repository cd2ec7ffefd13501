"""What derivations say, and how well two sets of them agree."""
