# Every target sets up .venv first. To pick a Python: make test PYTHON=python3.13 VENV=/tmp/v313
VENV ?= .venv
BIN = $(VENV)/bin
PYTHON ?= $(if $(realpath $(BIN)/python),$(BIN)/python,python3)
EDITION ?= zh

.PHONY: lab lab-zh site serve test test-browser test-oldest notebooks translate bench lint hub-check
.PHONY: sheets more-sheets marks
.PHONY: $(VENV)/.course $(VENV)/.site $(VENV)/.dev $(VENV)/.homework

lab: $(VENV)/.course  # make lab ARGS="--port 9000"
	$(BIN)/linreg-course $(ARGS)

lab-zh: $(VENV)/.course
	$(BIN)/linreg-course --language zh $(ARGS)

site: $(VENV)/.site  # builds the website into site/; see docs/website.md
	$(BIN)/python -m web.build

serve: site  # make serve ARGS=9000
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory site $(ARGS)

sheets: $(VENV)/.course  # make sheets ARGS="week3 --students class.txt --lessons 4 5"
	$(BIN)/python -m classroom.homework make $(ARGS)

more-sheets: $(VENV)/.course  # make more-sheets ARGS="week3 --students class.txt"
	$(BIN)/python -m classroom.homework add $(ARGS)

marks: $(VENV)/.homework  # make marks ARGS="week3 returned"; see docs/teaching.md
	$(VENV)/homework/bin/python -m classroom.homework mark $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m pytest --ignore=tests/browser -n auto --maxprocesses=4 --dist=worksteal $(ARGS)

test-browser: $(VENV)/.dev  # needs chromium on PATH
	$(BIN)/python -m pytest tests/browser -n 2 --dist=worksteal $(ARGS)

# The unit tests on the lower bounds in pyproject.toml, which need Python 3.11 or 3.12.
# Newer pyparsing warns about the old matplotlib, and the tests take a warning for a failure.
test-oldest: $(VENV)/.dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(VENV)/oldest
	$(BIN)/uv pip install --python $(VENV)/oldest --resolution lowest-direct -e . 'pyparsing==3.2.0' \
	$(shell grep -hE '^(mdit|nbgrader|nbval|openpyxl|playwright|pytest|ruff)' requirements-*.txt)
	$(VENV)/oldest/bin/python -m pytest -n auto --maxprocesses=4 --dist=worksteal \
	$(addprefix --ignore=tests/,browser test_install.py test_notebooks.py) $(ARGS)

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

# Makes the environment, or renews it if the Python or the pins have changed.
$(VENV)/.course:
	@$(PYTHON) -m tools.install $(VENV) requirements.txt

$(VENV)/.site:
	@$(PYTHON) -m tools.install $(VENV) requirements-site.txt

# An environment of its own, or nbgrader would add its menus to the JupyterLab that a class sees.
$(VENV)/.homework: $(VENV)/.course
	@$(PYTHON) -m tools.install $(VENV)/homework requirements-homework.txt

# The tests start hundreds of Pythons, so its packages are compiled once, at the start.
$(VENV)/.dev:
	@UV_COMPILE_BYTECODE=1 $(PYTHON) -m tools.install $(VENV) requirements-dev.txt
	@# The tests need nbgrader, but must see the JupyterLab that a learner sees, without its menus.
	@cd $(VENV) && rm -rf etc/jupyter/jupyter_server_config.d/nbgrader.json \
	etc/jupyter/jupyter_server_config.d/notebook.json \
	share/jupyter/labextensions/@jupyter/nbgrader share/jupyter/labextensions/@jupyter-notebook
