# Each target sets up what it needs in .venv, from the pinned versions in requirements/.
# ARGS goes to the command: make demo ARGS="--host 0.0.0.0", make test ARGS=tests/engine.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile
NPM := npm --prefix .ci/js --silent
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
SLOW := journeys releases routes server benchmarks languages/test_marking.py engine/bots engine/notation \
	brackets/services/results/test_corrections.py formats/test_properties.py matches/test_challenges.py

.PHONY: demo test test-quick test-postgres lint format messages bench check-install lock dev

demo: .venv/run.stamp
	$(BIN)/crawford serve --demo $(ARGS)

test: dev
	$(PYTEST) $(ARGS)

test-quick: dev
	$(PYTEST) $(addprefix --ignore=tests/,$(SLOW)) $(ARGS)

# Only the tests that use Django's test database: the rest would run exactly as they did on SQLite.
test-postgres: dev
	CRAWFORD_TEST_DATABASE=postgres $(PYTEST) -m database $(ARGS)

lint: dev .ci/js/node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(NPM) run lint
	$(NPM) run types

format: dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

messages: dev
	$(BIN)/python -m tests.languages.extraction

bench: dev
	$(BIN)/python -m benchmarks $(ARGS)

check-install: dev
	$(BIN)/pytest tests/journeys/check_install.py

lock: dev
	$(LOCK) $(ARGS) pyproject.toml --group build --group dev --output-file requirements/dev.txt
	$(LOCK) pyproject.toml --group build --constraint requirements/dev.txt --output-file requirements/run.txt

dev: .venv/dev.stamp

.ci/js/node_modules/.package-lock.json: .ci/js/package-lock.json
	@echo "Installing the JavaScript checks..."
	@npm --prefix .ci/js ci --ignore-scripts
	@touch $@

.venv/dev.stamp: .venv/run.stamp requirements/dev.txt
	@echo "Installing the test tools..."
	@$(INSTALL) --requirement requirements/dev.txt
	@touch $@

.venv/run.stamp: requirements/run.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Crawford needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@echo "Installing Crawford into .venv..."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --requirement requirements/run.txt
	@$(INSTALL) --no-deps --no-build-isolation --editable .
	@touch $@
