# The Python targets. The Makefile includes this file, and its `build` writes bin/wildgym.

# 3.11 or later; the package itself runs on 3.10.
PYTHON ?= python3
PY := clients/python
UV := .venv-uv/bin/uv
export UV_PYTHON_DOWNLOADS := never

# Tests and examples run the package from source, against the binary of `make build`.
# Without cached bytecode, each process that imports a trainer or Ray would compile it anew.
PY_ENV := PYTHONDONTWRITEBYTECODE= PYTHONPATH="$(CURDIR)/$(PY)/src" WILDGYM_BINARY="$(CURDIR)/bin/wildgym"
PYTEST_FLAGS ?= -q

.PHONY: py-test py-test-full py-lint py-generate py-lock py-demo py-bench learn wheel

$(UV):
	$(PYTHON) -m venv .venv-uv
	.venv-uv/bin/pip install --quiet --disable-pip-version-check uv==0.13.15

# .venv-test, .venv-lint, .venv-full and .venv-verifiers, each from its pinned requirements.
.PRECIOUS: .venv-%/ready
.venv-%/ready: $(PY)/requirements/%.txt | $(UV)
	$(UV) venv --quiet --clear --python .venv-uv/bin/python .venv-$*
	$(UV) pip sync --quiet --python .venv-$*/bin/python $<
	@touch $@

py-test: build .venv-test/ready
	$(PY_ENV) .venv-test/bin/pytest $(PYTEST_FLAGS) $(PY)/tests --ignore $(PY)/tests/full --ignore $(PY)/tests/verifiers_env

py-test-full: build .venv-full/ready .venv-verifiers/ready
	$(PY_ENV) UV="$(CURDIR)/$(UV)" .venv-full/bin/pytest $(PYTEST_FLAGS) $(PY)/tests/full
	$(PY_ENV) .venv-verifiers/bin/pytest $(PYTEST_FLAGS) $(PY)/tests/verifiers_env

py-lint: .venv-lint/ready
	.venv-lint/bin/ruff check .
	.venv-lint/bin/ruff format --check --quiet .
	.venv-lint/bin/mypy --config-file $(PY)/mypy.ini
	.venv-lint/bin/python $(PY)/tools/generate.py --check

py-generate: .venv-lint/ready
	.venv-lint/bin/python $(PY)/tools/generate.py

py-lock: | $(UV)
	cd $(PY)/requirements && for name in test lint full verifiers; do \
		"$(CURDIR)/$(UV)" pip compile --quiet --universal --python-version 3.11 --no-annotate \
			--custom-compile-command 'make py-lock' $$name.in -o $$name.txt || exit; \
	done

# PY_DEMO_PREFIX is a command to run the demo under, such as one that starts a model.
py-demo: build .venv-test/ready
	@$(PY_ENV) $(PY_DEMO_PREFIX) .venv-test/bin/python examples/demo.py

py-bench: build .venv-test/ready
	$(PY_ENV) .venv-test/bin/python $(PY)/tools/bench.py

# Without LEARN_FLAGS, it is the whole experiment of docs/learning.md.
LEARN_FLAGS ?= --short --steps=0 --eval-dialogues=10 --live-dialogues=0

# The allocator keeps what training frees: asking the kernel for it anew can take a third of each step.
LEARN_ENV := MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=8000000000
# PyTorch keeps a kernel for each length of text that it meets, so the memory of GRPO would grow by gigabytes.
LEARN_ENV += ONEDNN_PRIMITIVE_CACHE_CAPACITY=64 LRU_CACHE_CAPACITY=64

learn: build .venv-full/ready
	$(PY_ENV) $(LEARN_ENV) .venv-full/bin/python examples/learn.py $(LEARN_FLAGS)

wheel: | $(UV)
	$(UV) build --quiet --wheel --python .venv-uv/bin/python --out-dir dist $(PY)
	@ls dist/*.whl
