"""The steps that train the labeller, and measure meaning and inference."""
