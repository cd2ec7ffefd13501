PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-oldest

demo: .venv/installed
	echo "The cats that Kyle wants to see are asleep." | $(BIN)/spacy-ccg parse

test: .venv/test-tools .venv/en_core_web_sm .venv/en_core_web_trf
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

# The oldest release of each dependency that pyproject.toml allows, in an environment of their own.
test-oldest: .venv/en_core_web_sm
	$(PYTHON) -m venv --clear .venv-oldest
	$(PYTHON) tests/oldest.py > .venv-oldest/oldest.txt
	.venv-oldest/bin/pip install --quiet -r .venv-oldest/oldest.txt --editable . httpx hypothesis psutil pytest
	cp -R .venv/lib/python*/site-packages/en_core_web_sm* .venv-oldest/lib/python*/site-packages
	.venv-oldest/bin/pytest -k "not transformer" tests/test_stored.py tests/models tests/pipeline \
	  tests/cli/test_commands.py tests/jobs tests/semantics/test_inference.py tests/server/test_api.py

BUILT := pyproject.toml $(wildcard spacy_ccg/*/*.pyx spacy_ccg/*/*.pxi)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: $(BUILT) | $(BIN)/pip
	$(BIN)/pip install --quiet torch==2.13.0 --editable .
	touch $@

.venv/test-tools: $(BUILT) | $(BIN)/pip
	$(BIN)/pip install --quiet torch==2.13.0 --editable ".[accurate,dev,lambeq,prover,ray,server,transformers]"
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
