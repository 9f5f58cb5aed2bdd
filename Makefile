# `make run` and `make test` do all the set-up, in .venv.
PYTHON ?= python3
TORCH ?= torch==2.13.0
SEED ?= 42
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet
CPU_BUILDS := https://download.pytorch.org/whl/cpu

.PHONY: run test lint pretrained papers tuned finder

run: .venv/installed
	$(BIN)/mcfill run --seed $(SEED)

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python

# Each makes its weights in model/ again, from nothing. The first wants a GPU; the second takes three hours of one core.
pretrained: SETTINGS := pretraining/pipeline.toml
papers: SETTINGS := pretraining/papers.toml
pretrained papers: .venv/installed
	$(BIN)/mcfill capture --config $(SETTINGS)
	$(BIN)/mcfill train --config $(SETTINGS)
	$(BIN)/python pretraining/ship.py $(SETTINGS)

# Fine-tunes `pretrained` into out/tuning/models/unet, in about two hours on one core. It ships nothing.
tuned: .venv/installed
	$(BIN)/mcfill capture --config pretraining/tuning.toml
	$(BIN)/python -m pretraining.thing_holes
	$(BIN)/mcfill train --config pretraining/tuning.toml

# Makes edit/finder/finder.safetensors again, from nothing, in about an hour on one core.
finder: .venv/installed
	$(BIN)/python -m pretraining.finder

# On Linux, PyPI's torch brings 3 GB of CUDA. Without an NVIDIA card, PyTorch's own CPU build is tried first.
# Where neither has the pinned release, as on macOS 13, the last step takes the newest that there is.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	@if [ "$$(uname)" = Linux ] && ! nvidia-smi > /dev/null 2>&1; then \
		$(PIP) --no-deps --retries 0 --timeout 8 --index-url $(CPU_BUILDS) "$(TORCH)" 2> /dev/null \
		|| echo "torch's CPU build is out of reach, so PyPI's is taken. It is a download of 3 GB."; \
	fi
	-$(PIP) --no-deps "$(TORCH)"
	$(PIP) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) --editable ".[dev]"
	touch $@
