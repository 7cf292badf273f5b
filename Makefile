# Needs only Python 3.11 to 3.14, and make. Everything else goes into .venv.
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null \
	&& echo $$python && break; done)
PY = .venv/bin/python
INSTALL = $(PY) -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
EVERY_TIME = not drill and not strength and not postfix and not other_browsers
SIDE_BY_SIDE = --numprocesses auto --maxprocesses 4
QUICK = -m "not slow and $(EVERY_TIME)" $(SIDE_BY_SIDE) --ignore tests/games/pages

# Container images often set this, and the tests start Python hundreds of times.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test other-browsers quick newest-python strength fuzz short-drill postfix lint format messages installed bench drills screenshots
.NOTPARALLEL:

run: .venv/.for-running
	@exec $(PY) -m cardclub up $(ARGS)

test: .venv/.for-developing
	$(PY) -m pytest -m "$(EVERY_TIME)" $(SIDE_BY_SIDE)

other-browsers: .venv/.for-developing
	$(PY) -m pytest -m other_browsers -rs tests/browser/test_other_browsers.py

strength: .venv/.for-developing
	$(PY) -m pytest -m strength $(SIDE_BY_SIDE)

fuzz: .venv/.for-developing
	API_EXAMPLES=$${API_EXAMPLES:-15} $(PY) -m pytest tests/games/api/test_any_input.py

postfix: .venv/.for-developing
	$(PY) -m pytest -m postfix -rs tests/accounts/notices

short-drill: .venv/.for-developing
	$(PY) -m pytest -m drill

quick: .venv/.for-developing
	$(PY) -m pytest $(QUICK)

newest-python: .venv/.for-developing
	$(PY) -m tests.newest_python $(QUICK)

lint: .venv/.for-developing
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	.venv/bin/lint-imports
	$(PY) -m tests.support.biome ci
	$(PY) -m tests.support.scripts
	$(PY) -m tests.support.browser_features
	$(PY) -W ignore::RuntimeWarning -m django makemigrations --check --dry-run --settings tests.settings

format: .venv/.for-developing
	$(PY) -m ruff check --fix-only .
	$(PY) -m ruff format .
	$(PY) -m tests.support.biome check --write

messages: .venv/.for-developing
	$(PY) -m cardclub messages

installed bench drills: .venv/.for-developing
	$(PY) -m tests.$@ $(ARGS)

screenshots: .venv/.for-developing
	$(PY) -m tests.browser.screenshots $(ARGS)

.venv/bin/pip:
	@test -n "$(PYTHON)" || { echo "Card Club needs a Python from 3.11 to 3.14: install one, or name it with PYTHON=."; exit 1; }
	@"$(PYTHON)" -m venv .venv || { echo "Python could not make .venv: on Debian or Ubuntu, install python3-venv."; exit 1; }

.venv/.for-running: pyproject.toml constraints.txt | .venv/bin/pip
	@echo "Installing Card Club's Python packages into .venv (about a minute, first time only)..."
	@$(INSTALL) --editable .
	@touch $@

.venv/.for-developing: pyproject.toml constraints.txt | .venv/bin/pip
	@echo "Installing Card Club's Python packages and test tools into .venv..."
	@$(INSTALL) --editable ".[dev]"
	@touch .venv/.for-running $@
