PYTHON ?= python3
VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

# For `make audits`, `bench`, `reference`, `tagger` and `verify`: a mirror of the published files.
# By default they are downloaded.
MIRROR ?= $(wildcard ../shared/data)

# A file's tests share their runs, so they stay in one process. Threads would fight for the cores.
PYTEST := OMP_NUM_THREADS=1 $(VENV)/bin/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

.PHONY: audits bench demo docs test test-system lint lock install reference verify settings tables tagger

demo: install
	$(VENV)/bin/snakemake --cores 2 --configfile config/demo.yaml --quiet rules
	@echo && cat results/demo/tables/table1.md

test: lint
	$(PYTEST) -m 'not system'

test-system: install
	$(PYTEST) -m system

lint: install
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	$(VENV)/bin/mypy src perf
	$(VENV)/bin/lint-imports --no-logo
	$(VENV)/bin/snakefmt --check Snakefile workflow
	$(VENV)/bin/snakemake --lint

# The manual as a site, in site/. A broken link or anchor fails the build.
docs: install
	$(VENV)/bin/mkdocs build --strict

bench: install
	$(VENV)/bin/python -m pip install --quiet --constraint requirements.lock --editable '.[bench]'
	$(VENV)/bin/snakemake table1 --resources gpu=0 --configfile config/bench.yaml --quiet rules \
		--config name=bench $(if $(MIRROR),'mirror=$(MIRROR)')
	$(VENV)/bin/python perf/run.py
	$(VENV)/bin/python perf/scale.py
	$(VENV)/bin/python perf/memory.py

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@

# After a change to a settings class.
settings: install
	$(VENV)/bin/python docs/generate.py

# Keeps the pins that pyproject.toml still allows. It needs uv.
lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-annotate \
		--custom-compile-command 'make lock' --quiet --output-file requirements.lock

# make reference NAME=beyond CONFIG='models=[distilgpt2]'
reference verify: install
	$(VENV)/bin/python scripts/reference.py $(subst reference,keep,$@) '$(NAME)' \
		$(if $(MIRROR),--mirror '$(MIRROR)') \
		--config $(foreach one,$(CONFIG),'$(one)')

audits: install
	$(VENV)/bin/python scripts/audits.py $(if $(MIRROR),--mirror '$(MIRROR)')

# Trains the tagger's adapter anew, and tests it.
tagger: install
	$(VENV)/bin/python scripts/tagger/train.py $(if $(MIRROR),--mirror '$(MIRROR)')
	$(VENV)/bin/python scripts/tagger/label_questions.py $(if $(MIRROR),--mirror '$(MIRROR)')
	$(VENV)/bin/python scripts/tagger/evaluate.py $(if $(MIRROR),--mirror '$(MIRROR)')
	$(VENV)/bin/python scripts/insert_tables.py

# After a change to results/reference.
tables: install
	$(VENV)/bin/python scripts/insert_tables.py
