# Needs only Python 3.11 to 3.14, and make. Everything else goes into .venv.
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null \
	&& echo $$python && break; done)
PY = .venv/bin/python
INSTALL = $(PY) -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
SIDE_BY_SIDE = --numprocesses auto --maxprocesses 4
DEEP = drill or strength or postfix
QUICK = -m "not (slow or $(DEEP) or other_browsers)" $(SIDE_BY_SIDE)

# Container images often set this, and the tests start Python hundreds of times.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run help test quick browser deep installed image lint format messages bench drills screenshots
.NOTPARALLEL:

run: .venv/.for-running ## run the club; ARGS="--port 8080" passes flags
	@exec $(PY) -m cardclub up $(ARGS)

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.* ## /\1|/p' Makefile | awk -F'|' '{ printf "make %-12s %s\n", $$1, $$2 }'

test: .venv/.for-developing ## the tests, with one match of each game in a browser
	$(PY) -m pytest -m "not (browser or $(DEEP) or other_browsers)" $(SIDE_BY_SIDE)

quick: .venv/.for-developing ## the tests that need no browser and no running club
	$(PY) -m pytest $(QUICK)

browser: .venv/.for-developing ## the other browser tests, in Chromium, WebKit and Firefox
	$(PY) -m pytest -m "browser and not ($(DEEP))" $(SIDE_BY_SIDE)
	$(PY) -m pytest -m other_browsers -rs tests/browser/test_other_browsers.py

deep: .venv/.for-developing ## short drills, mail through Postfix, bots' strength and fuzzing
	$(PY) -m pytest -m "drill or postfix" -rs
	$(PY) -m pytest -m strength $(SIDE_BY_SIDE)
	API_EXAMPLES=$${API_EXAMPLES:-15} $(PY) -m pytest tests/games/api/test_any_input.py

installed: .venv/.for-developing ## install from a wheel and from git, and test on the newest Python
	$(PY) -m tests.installed
	$(PY) -m tests.newest_python $(QUICK)

image: .venv/.for-developing ## build the container image, and run a club in it; ENGINE picks the program
	$(PY) -m tests.image

lint: .venv/.for-developing ## linters, type checks, import layers and missing migrations
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	.venv/bin/lint-imports
	$(PY) -m tests.support.biome ci
	$(PY) -m tests.support.scripts
	$(PY) -m tests.support.browser_features
	$(PY) -W ignore::RuntimeWarning -m django makemigrations --check --dry-run --settings tests.settings

format: .venv/.for-developing ## mend what the linters can
	$(PY) -m ruff check --fix-only .
	$(PY) -m ruff format .
	$(PY) -m tests.support.biome check --write

messages: .venv/.for-developing ## update and compile the translations
	$(PY) -m cardclub messages

bench: .venv/.for-developing ## the benchmarks; ARGS picks parts
	$(PY) -m tests.bench $(ARGS)

drills: .venv/.for-developing ## the long failure drill
	$(PY) -m tests.drills $(ARGS)

screenshots: .venv/.for-developing ## the pictures in the docs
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
