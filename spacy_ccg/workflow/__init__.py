"""The steps of project.yml, from the source data to the bundled weights."""
