PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
QUIET := VLMBOARD_OFFLINE=1 GRADIO_ANALYTICS_ENABLED=False

.PHONY: run test lint bench check-wheel

# Options go in ARGS, as in: make run ARGS="--offline --port 8000"
run: $(VENV)/app.stamp
	$(BIN)/python app.py $(ARGS)

test: $(VENV)/dev.stamp
	$(QUIET) $(BIN)/python -m pytest $(ARGS)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/dev.stamp
	$(QUIET) $(BIN)/python -m benchmarks $(ARGS)

check-wheel: $(VENV)/dev.stamp
	$(QUIET) $(BIN)/python -m tests.check_wheel

$(VENV)/app.stamp: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

# lmms-eval is only an oracle, and its dependencies would bring in PyTorch.
$(VENV)/dev.stamp: $(VENV)/app.stamp requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	$(BIN)/python -m pip install --quiet --no-deps lmms-eval==0.7.3
	touch $@
