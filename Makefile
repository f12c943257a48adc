# The build. `make help` lists its targets and settings.
# Sources are found by wildcard; a folder with rules of its own keeps them in its rules.mk.

BUILD ?= build
PREFIX ?= /usr/local
JSON ?= 1
PLAYER ?= 1
RENDER ?= 1
CFLAGS ?= -O2 -g
# Debian's own interpreter, which sees the python3-* packages.
PYTHON ?= /usr/bin/python3

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDEXPANSION:

ifneq ($(and $(filter setup clean,$(MAKECMDGOALS)),$(word 2,$(MAKECMDGOALS))),)

# These two change what later goals find, so each goal gets a make of its own, in turn.
.PHONY: in-turn $(MAKECMDGOALS)
$(MAKECMDGOALS): in-turn ; @:
in-turn:
	@$(foreach goal,$(MAKECMDGOALS),$(MAKE) $(goal) SETUP_FOR='$(MAKECMDGOALS)' &&) true

else

.PHONY: all help setup clean

include lib/library.mk
include $(wildcard tests/*.mk lib/*/rules.mk examples/*/rules.mk tests/*/rules.mk bench/rules.mk)

all: library ## the libraries and the bpt driver

# ---- Debian packages, by the goal that needs them

PACKAGES += gcc libc6-dev binutils pkg-config libxxhash-dev libcjson-dev
SETUP_FOR ?= test bench

# test-core needs what test does, and test-web what web does too.
WANTED = $(sort $(PACKAGES) $(foreach word,$(subst -, ,$(SETUP_FOR)),$(PACKAGES_$(word))))
INSTALLED = $(shell dpkg-query -W -f '$${db:Status-Status} $${Package} $${Provides}\n' 2>/dev/null | \
    sed -n 's/,//g; s/^installed //p')
MISSING = $(filter-out $(INSTALLED),$(WANTED))
APT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive \
      apt-get -q -o DPkg::Lock::Timeout=600

setup: ## install the missing Debian packages that the goals after it need
	@command -v apt-get >/dev/null || \
	    { echo "make setup needs apt-get. Install your system's own: $(WANTED)" >&2; exit 1; }
	$(if $(MISSING),$(APT) update && $(APT) install -y --no-install-recommends $(MISSING))

clean: ## remove the build folder
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z0-9%-]*\):.* ## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | sort | \
	    awk -F '\t' '{ sub("%", "NAME", $$1); printf "  %-16s %s\n", $$1, $$2 }'
	@echo 'Settings: BUILD=folder JSON=0 PLAYER=0 RENDER=0 CC= CFLAGS= LDFLAGS= PREFIX= DESTDIR= PYTHON= ARGS= V=1'

-include $(wildcard $(addprefix $(BUILD)/obj/,*/*.d */*/*.d */*/*/*.d */*/*/*/*.d))

endif
