PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --no-deps

.PHONY: site full serve test lint bench zip locks

site: .venv/installed
	$(BIN)/detcore build

# Also puts DETR in the site, and holds the slow recordings to what their models say now.
full: .venv/installed
	$(BIN)/detcore build --large-models
	$(BIN)/detcore check --large-models

serve: .venv/installed
	$(BIN)/detcore serve

zip: .venv/installed
	$(BIN)/detcore build --zip dist/handbook.zip

test: lint site .venv/browser
	$(BIN)/detcore check
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/testing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	cd detcore/press/blank/examples && "$(CURDIR)/$(BIN)/mypy" --strict --explicit-package-bases --cache-dir=/dev/null .
	$(BIN)/python -m tests.check_typescript

bench: site .venv/browser .venv/peers
	PYTHONPATH=.venv/peers $(BIN)/python -m tests.benchmarks $(ONLY)

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) tests/check_python.py requirements.lock
	$(PYTHON) -m venv .venv
	$(INSTALL) --require-hashes -r requirements.lock
	$(INSTALL) --no-build-isolation --editable .
	touch $@

.venv/testing: .venv/installed requirements-test.lock
	$(INSTALL) --require-hashes -r requirements-test.lock
	touch $@

.venv/browser: .venv/testing
	$(BIN)/python -m tests.install_browser
	touch $@

# Kept apart, since the peers may need an older NumPy than the book is locked to.
.venv/peers: .venv/installed requirements-bench.lock
	rm -rf $@
	$(INSTALL) --require-hashes -r requirements-bench.lock --target $@

# After a change to the dependencies in pyproject.toml. Needs uv.
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
locks:
	$(COMPILE) pyproject.toml --group install -o requirements.lock
	$(COMPILE) --group test -c requirements.lock -o requirements-test.lock
	$(COMPILE) --group bench -o requirements-bench.lock
