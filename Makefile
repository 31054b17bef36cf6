PYTHON ?= python3
BIN := .venv/bin
VSCODE := editors/vscode
CATALOGUE := grammar/mlir_ls_grammar/catalogue
OLDER := 19 20 21
# See editor-tools. code-server comes with a Node, which serves where there is no other.
export PATH := $(CURDIR)/.tools/nvim/bin:$(PATH):$(CURDIR)/.tools/code-server/bin

.PHONY: setup demo test lint catalogue vsix nvim-plugin editor-tools release-tools screenshot

setup: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q server
	touch $@

demo: setup
	$(BIN)/python scripts/demo.py

test: setup
	$(BIN)/python -m pytest -q --numprocesses auto --ignore tests/editors
	$(BIN)/python -m pytest -q tests/editors

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

catalogue: setup release-tools
	$(BIN)/python -m mlir_ls.ods.generate "$$(llvm-config-22 --includedir)" $(CATALOGUE)
	for release in $(OLDER); do \
	  $(BIN)/python -m mlir_ls.ods.generate .tools/mlir-$$release/include $(CATALOGUE)/$$release --as-changes; \
	done
	$(BIN)/python scripts/learn_main.py .tools/mlir-main

# The compilers of the other releases. IREE's stands for LLVM's main branch.
release-tools: $(OLDER:%=.tools/mlir-%/bin/mlir-opt) .tools/mlir-main/bin/iree-opt

.tools/mlir-%/bin/mlir-opt:
	micromamba create --yes --quiet --prefix "$(CURDIR)/.tools/mlir-$*" --channel conda-forge mlir=$*

.tools/mlir-main/bin/iree-opt:
	$(PYTHON) -m venv .tools/mlir-main
	.tools/mlir-main/bin/pip install --quiet 'iree-base-compiler==3.14.*'

vsix: setup $(VSCODE)/node_modules
	rm -rf $(VSCODE)/out
	mkdir -p dist $(VSCODE)/out
	cp -R grammar/mlir_ls_grammar/textmate $(VSCODE)/out/grammars
	cp LICENSE $(VSCODE)/out/LICENSE.txt
	cp NOTICE $(VSCODE)/out/NOTICE
	$(BIN)/python -m pip wheel --quiet --disable-pip-version-check --wheel-dir $(VSCODE)/out/wheels .
	cd $(VSCODE) && npm run --silent build && npm run --silent package -- --out ../../dist/mlir-ls.vsix

$(VSCODE)/node_modules: $(VSCODE)/package-lock.json
	cd $(VSCODE) && npm ci --ignore-scripts --no-audit --no-fund
	touch $@

nvim-plugin:
	mkdir -p dist
	tar -czf dist/mlir-ls.nvim.tar.gz -C editors/nvim .

# What the editors' tests need, but for Chromium. Debian's Neovim is too old, and it has no code-server.
editor-tools: setup .tools/nvim/bin/nvim .tools/code-server/bin/code-server .tools/python/bin/python
	$(BIN)/python -m pip install --quiet --editable '.[editors]'

# Another version than the one that builds the extension, whose binary wheels then do not fit.
.tools/python/bin/python: PIN = =$(shell $(BIN)/python -c 'import sys; print(3.12 if sys.version_info[1] == 13 else 3.13)')

.tools/%:
	micromamba create --yes --quiet --prefix "$(CURDIR)/.tools/$(@F)" --channel conda-forge $(@F)$(PIN)

screenshot: setup vsix
	$(BIN)/python tests/editors/screenshot.py docs/screenshot.png
