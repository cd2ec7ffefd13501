# The tests need the version in .python-version. The demo also runs on a later one.
PYTHON ?= $(or $(shell command -v python$(shell cat .python-version)),python3)
BIN := .venv/bin

.PHONY: demo test

demo: .venv/installed
	echo "The cats that Kyle wants to see are asleep." | $(BIN)/spacy-ccg parse

test: .venv/test-tools .venv/en_core_web_sm .venv/en_core_web_trf
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

BUILT := pyproject.toml $(wildcard spacy_ccg/*/*.pyx spacy_ccg/*/*.pxi)

$(BIN)/pip: .python-version
	$(PYTHON) -m venv --clear .venv

.venv/installed: $(BUILT) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/test-tools: $(BUILT) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[accurate,dev,lambeq,prover,ray,server,transformers]"
	touch $@ .venv/installed

# spaCy's English pipelines are not on PyPI. Where GitHub is out of reach, conda-forge has them.
.venv/en_core_web_%: | .venv/test-tools
	$(BIN)/python -m spacy download $(@F) 2>/dev/null || ( \
	  micromamba create --yes --quiet --no-deps --prefix $(CURDIR)/.venv/conda-$* \
	    --channel conda-forge spacy-model-$(@F) && \
	  find .venv/conda-$* -maxdepth 4 -name '$(@F)*' -type d -prune \
	    -exec mv {} .venv/lib/python*/site-packages \; )
	$(BIN)/python -c "import $(@F)"
	touch $@
