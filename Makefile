# `make run` and `make test` do all the set-up, in .venv.
PYTHON ?= python3
TORCH ?= torch==2.13.0
SEED ?= 42
BIN := .venv/bin

.PHONY: run test lint pretrained

run: .venv/installed
	$(BIN)/mcfill run --seed $(SEED)

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python

# Makes model/pretrained.safetensors again, from nothing. It wants a GPU.
pretrained: .venv/installed
	$(BIN)/mcfill capture --config pretraining/pipeline.toml
	$(BIN)/mcfill train --config pretraining/pipeline.toml
	$(BIN)/python pretraining/ship.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet "$(TORCH)" --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
