# Each target sets up what it needs: the environment, the pinned dependencies and a browser.

VENV ?= .venv
BIN := $(VENV)/bin
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LLAMA_SERVER ?= llama-server
MODELS ?= $(VENV)/models
PEER := $(VENV)/peer
MODEL_CASES ?= --only badge-never-updates --budget-tokens 2500

.PHONY: demo serve test test-all test-on-postgresql fuzz lint servers cosign libraries browser install evaluate-decisions evaluate-expectations evaluate-pointing fit-ranker
.PHONY: animation evaluate-recording evaluate-studio
.PHONY: evaluate-speed evaluate-stability evaluate-false-cases evaluate-sentences evaluate-scale evaluate-virtual-rows evaluate-oracles evaluate-server evaluate-workers evaluate evaluate-model

demo: browser
	$(BIN)/proofpass demo

serve: browser
	$(BIN)/proofpass serve

test: browser servers cosign libraries
	@$(MAKE) --no-print-directory --jobs 2 --keep-going test-all test-on-postgresql

# The two halves of `test`, which sets up for them. The second is short enough for one process beside the first.
test-all:
	$(BIN)/pytest -n 4 --dist worksteal

# Less what the database has no part in, and what starts a database of its own.
test-on-postgresql:
	PROOFPASS_TEST_DATABASE=postgresql $(BIN)/pytest -q -p no:cacheprovider tests/server -k 'not axe_finding' \
		--ignore tests/server/network --ignore tests/server/test_serve.py --ignore tests/server/test_deployed.py

evaluate-speed: browser $(PEER)/bin/pytest
	$(BIN)/python -m evaluation.speed --peer $(PEER)/bin/pytest $(SUITES)

# Its plugin would join the project's own tests, so it gets an environment of its own.
$(PEER)/bin/pytest: | $(BIN)/pip
	$(BIN)/python -m venv $(PEER)
	$(PEER)/bin/python -m pip install --quiet --constraint requirements-dev.txt pytest-xdist pytest-playwright==0.10.0

evaluate-stability: browser
	$(BIN)/python -m evaluation.stability $(SUITES)

evaluate-false-cases: browser
	$(BIN)/python -m evaluation.false_cases

evaluate-recording: browser
	$(BIN)/python -m evaluation.recording $(SUITES)

animation: browser
	PYTHONPATH=tests $(BIN)/python -m evaluation.studio_animation

evaluate-sentences: browser
	$(BIN)/python -m evaluation.sentences

evaluate-decisions: install
	$(BIN)/python -m evaluation.decisions measure

evaluate-expectations: install
	$(BIN)/python -m evaluation.expectations measure

evaluate-pointing: install
	$(BIN)/python -m evaluation.pointing

fit-ranker: install
	$(BIN)/python -m evaluation.decisions fit

evaluate-scale: browser
	PYTHONPATH=tests $(BIN)/python -m evaluation.scale

evaluate-virtual-rows: browser libraries
	PYTHONPATH=tests $(BIN)/python -m evaluation.virtual_rows

fuzz: install
	$(BIN)/python -m evaluation.fuzzing

evaluate-studio: browser
	PYTHONPATH=tests $(BIN)/python -m evaluation.studio.speed

evaluate-oracles: browser
	$(BIN)/python -m evaluation.oracle_cost

evaluate-server: browser servers
	PYTHONPATH=tests $(BIN)/python -m evaluation.server_scale
	PYTHONPATH=tests $(BIN)/python -m evaluation.server_scale --postgresql

evaluate-workers: browser servers
	PYTHONPATH=tests $(BIN)/python -m evaluation.server_workers

evaluate: browser
	$(BIN)/python -m evaluation.demo_shop

# Needs llama.cpp's llama-server, from conda-forge for one, and fetches a 270 MB model from huggingface.co.
evaluate-model: browser $(MODELS)/SmolLM2-135M-Instruct.gguf
	$(BIN)/python -m evaluation.small_model.serve $(LLAMA_SERVER) $(MODELS)/SmolLM2-135M-Instruct.gguf $(MODEL_CASES)

$(MODELS)/%.gguf: | $(BIN)/pip
	$(BIN)/python -m venv $(MODELS)/tools
	$(MODELS)/tools/bin/python -m pip install --quiet --requirement evaluation/small_model/requirements.txt
	$(MODELS)/tools/bin/python evaluation/small_model/write_gguf.py HuggingFaceTB/$* $@

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

servers: install
	@$(BIN)/python -m scripts.ensure_postgres
	@$(BIN)/python -m scripts.ensure_nginx
	@$(BIN)/python -m scripts.ensure_mailpit

cosign: install
	@$(BIN)/python -m scripts.ensure_cosign

libraries: tests/widgets/node_modules/.installed

tests/widgets/node_modules/.installed: tests/widgets/package-lock.json
	@command -v npm >/dev/null || { echo "The widget tests need Node.js 20 or later, with npm." >&2; exit 1; }
	npm ci --prefix tests/widgets --loglevel=error
	@touch $@

browser: install
	@$(BIN)/python -m scripts.ensure_browser

install: $(VENV)/.installed

$(VENV)/.installed: requirements-dev.txt pyproject.toml | $(BIN)/pip
	$(INSTALL) --no-compile --requirement requirements-dev.txt
	@# pip would compile on one core, and the packages' own tests too. As with pip, a file that does not compile is let be.
	@$(BIN)/python -m compileall -qq -j 0 -x 'site-packages/.*/tests/' $(VENV)/lib || true
	$(INSTALL) --no-deps --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed. Install it, or name it: make PYTHON=PATH" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
