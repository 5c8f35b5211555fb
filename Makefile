PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint docs bench

demo: .venv/.installed
	$(BIN)/aoe-tui demo

test: .venv/.dev
	$(BIN)/pytest -q -rs -n auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m compileall -q aoe_tui data screens widgets
	for name in release library timed odds forecast tactics screens scale scenario seats; do $(BIN)/python -m bench.$$name || exit; done

docs: .venv/.installed
	AOE_TUI_LANG=en $(BIN)/python -m tools.write_docs

.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "aoe-tui needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/.dev: .venv/.installed
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@
