"""Dependency trees, the passes that rearrange them, and their projection to brackets."""
