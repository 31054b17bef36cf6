PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint catalogue

setup: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q server
	touch $@

demo: setup
	$(BIN)/python scripts/demo.py

test: setup
	$(BIN)/python -m pytest -q

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

catalogue: setup
	$(BIN)/python -m mlir_ls.ods.generate "$$(llvm-config-22 --includedir)" grammar/mlir_ls_grammar/catalogue
