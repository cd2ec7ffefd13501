"""The steps that train the models and put them into the package."""
