# Formatting and static checks. FILES='a.c b.py' narrows each to those files.

.PHONY: lint lint-imports lint-c lint-python format

PACKAGES_lint += $(PACKAGES_test) $(PACKAGES_bench) clang clang-format clang-tidy
PACKAGES_format += clang-format

# Debian 12 has neither ruff nor NumPy 2, so these come from conda-forge.
TOOLS ?= $(BUILD)/tools
RUFF ?= $(TOOLS)/bin/ruff
# mypy's own script does not start from a path with a space.
MYPY ?= $(TOOLS)/bin/python -m mypy

$(TOOLS)/bin/ruff $(TOOLS)/bin/python $(TOOLS)/bin/pytest &:
	@command -v micromamba >/dev/null || \
	    { echo 'Install micromamba, or name your own tools: RUFF=ruff MYPY=mypy' >&2; exit 1; }
	micromamba create -q -y -p '$(abspath $(TOOLS))' -c conda-forge ruff=0.16 mypy=1.20 'numpy>=2' \
	    pytest matplotlib-base tqdm pandas distributed pillow h5py astropy-base pyarrow ipywidgets \
	    nbclient ipykernel

FOLDERS := . include/bpt lib/* lib/*/* lib/scene/*/* lib/python/bpt/* examples examples/* examples/*/* tests tests/* tests/*/* bench bench/*
FILES ?= $(wildcard $(foreach kind,c h cpp py ipynb,$(FOLDERS:=/*.$(kind))))
LINT_C = $(filter %.c %.h %.cpp,$(FILES))
LINT_PYTHON = $(filter %.py %.ipynb,$(FILES))
LINT_FLAGS = $(LANGUAGE) $(WARNINGS) -Werror -Iinclude -Ilib -Itests $(EXACT) \
    $(if $(HAVE_FFTW),-DBPT_HAVE_FFTW)

lint-imports:
	$(PYTHON) tests/imports.py lib

lint: lint-imports lint-c lint-python ## the imports, clang-format, clang-tidy, gcc's and clang's warnings, ruff and mypy

lint-c: $$(patsubst %.c,$(BUILD)/lint/%.passed,$$(filter %.c,$$(FILES)))
	$(if $(LINT_C),@clang-format --dry-run -Werror $(LINT_C))

# clang-tidy reports clang's own warnings too. gcc finds some of its own only when it optimises.
$(BUILD)/lint/%.passed: %.c .clang-tidy
	$(call announce,LINT)
	$(QUIET)gcc $(LINT_FLAGS) $(if $(filter lib/%,$<),$(STACK_LIMIT)) -O2 -MMD -MP -MT $@ -MF $(@:.passed=.d) -S $< -o /dev/null
	$(QUIET)$(if $(and $(X86),$(filter %_kernel.c,$<)), \
	    $(foreach n,8 16,gcc $(LINT_FLAGS) $(AT_$(n)_LANES) -fsyntax-only $< &&) true)
	$(QUIET)clang-tidy --quiet $< -- $(LINT_FLAGS) -fno-caret-diagnostics
	@touch $@

lint-python: $$(if $$(LINT_PYTHON),$$(filter $(TOOLS)/%,$$(RUFF) $$(MYPY)))
	$(if $(LINT_PYTHON),$(RUFF) check $(LINT_PYTHON) && $(RUFF) format --check $(LINT_PYTHON))
	$(if $(filter lib/%,$(LINT_PYTHON)),$(MYPY))

format: $$(if $$(LINT_PYTHON),$$(filter $(TOOLS)/%,$$(RUFF))) ## rewrite the sources in the project's format
	$(if $(LINT_C),@clang-format -i $(LINT_C))
	$(if $(LINT_PYTHON),@$(RUFF) format $(LINT_PYTHON))

-include $(wildcard $(addprefix $(BUILD)/lint/,*/*.d */*/*.d */*/*/*.d))
