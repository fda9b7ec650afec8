# Every target sets up .venv first. To pick a Python: make test PYTHON=python3.13 VENV=/tmp/v313
PYTHON ?= python3
VENV ?= .venv
EDITION ?= zh
BIN = $(VENV)/bin

.PHONY: lab lab-zh test test-browser notebooks translate bench lint hub-check

lab: $(VENV)/.course  # make lab ARGS="--port 9000"
	$(BIN)/linreg-course $(ARGS)

lab-zh: $(VENV)/.course
	$(BIN)/linreg-course --language zh $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m pytest --ignore=tests/browser -n auto --maxprocesses=4 --dist=worksteal $(ARGS)

test-browser: $(VENV)/.dev  # needs chromium on PATH
	$(BIN)/python -m pytest tests/browser $(ARGS)

notebooks: $(VENV)/.course  # make notebooks ARGS=notebooks/05_closed_form.ipynb
	$(BIN)/python -m tools.execute $(ARGS)

translate: $(VENV)/.dev  # renews an edition's changed lessons: make translate EDITION=zh
	$(BIN)/python -m tools.translate $(EDITION) $(ARGS)

bench: $(VENV)/.dev  # make bench ARGS=lessons
	$(BIN)/python -m benchmarks $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

hub-check: $(VENV)/.dev  # needs Linux, root, npm and chromium; see docs/hub.md
	$(BIN)/python -m classroom.check_hub $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else \
	"The course needs Python 3.11 or newer. Name one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

# pip copies the slide controls into the environment, so a change to them needs a new install.
$(VENV)/.course: requirements.txt pyproject.toml $(wildcard classroom/slides/static/*) | $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	touch $@

$(VENV)/.dev: requirements-dev.txt $(VENV)/.course
	$(BIN)/python -m pip install --disable-pip-version-check --quiet -r requirements-dev.txt
	touch $@
