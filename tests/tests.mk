# The quick tests, the slow validation and the fuzzers.
#
# Each tests/FOLDER/test_*.c is a cmocka program. It links the library's objects, so it may use
# internal headers, and the helpers of its folder and of tests/support.

.PHONY: test test-programs test-c test-examples test-pytest test-slow test-numpy2 test-asan test-tsan
.PHONY: validate kept-snapshot fuzz FORCE

PACKAGES_test += libcmocka-dev g++ cmake git locales python3-pytest python3-numpy python3-pandas \
    python3-matplotlib python3-tqdm python3-distributed python3-venv python3-pip \
    python3-setuptools python3-wheel python3-build python3-pil
PACKAGES_validate += libcmocka-dev python3-numpy python3-matplotlib
PACKAGES_fuzz += clang libclang-rt-dev

$(BUILD)/obj/tests/%.o: OWN_FLAGS += -Ilib -Itests

helpers = $(call objects,$(filter-out $(wildcard $(1)/test_*.c $(1)/fuzz_*.c $(1)/main.c), \
    $(wildcard $(1)/*.c)))
SUPPORT := $(call helpers,tests/support)
LOADED_LIBRARY ?= $(SHARED_LIBRARY)
TEST_ENVIRONMENT = BPT_BUILD='$(abspath $(BUILD))' BPT_LIBRARY='$(abspath $(LOADED_LIBRARY))' \
    BPT_DRIVER='$(abspath $(BUILD))/bin/bpt' CC='$(CC)' PYTHONPATH='$(abspath lib/python)'

# ---- C tests and examples. NAME.run runs the program NAME.

tests_in = $(patsubst %.c,$(BUILD)/%,$(wildcard $(1)/test_*.c))
C_TESTS := $(filter-out $(if $(filter 1,$(JSON)),,$(BUILD)/tests/json/%),$(call tests_in,tests/*))
EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))

$(C_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $$(call helpers,$$(*D)) $(SUPPORT) $(LIBRARY_PARTS)
	$(call link,-lcmocka $(TEST_LIBS))

$(EXAMPLES): $(BUILD)/%: $(BUILD)/obj/%.o $(STATIC_LIBRARY)
	$(link)

%.run: % FORCE
	@echo '  RUN  $<'
	@$(TEST_ENVIRONMENT) $<

test: test-c test-examples test-pytest ## the quick tests: C, the examples and Python
test-programs: $(C_TESTS) $(EXAMPLES) $$(CROSSCHECK)
test-c: $(C_TESTS:=.run)
test-examples: $(EXAMPLES:=.run)

PYTEST = $(TEST_ENVIRONMENT) $(PYTHON) -m pytest -q -o cache_dir='$(abspath $(BUILD))/pytest'

test-pytest: all
	$(PYTEST) tests $(ARGS)

test-%: $$(addsuffix .run,$$(call tests_in,tests/$$*)) $$(if $$(wildcard tests/$$*/test_*.py),all) ## the tests of tests/NAME alone
	@test -d tests/$* || { echo 'There is no folder tests/$*' >&2; exit 1; }
	$(if $(wildcard tests/$*/test_*.py),$(PYTEST) tests/$* $(ARGS))

test-slow: all ## the slow tests: packages, vendoring, the ABI's growth and the glTF validator
	$(PYTEST) tests -m slow $(ARGS)

$(TOOLS)-free/bin/python:
	micromamba create -q -y -p '$(abspath $(TOOLS))-free' -c conda-forge python-freethreading numpy \
	    pip setuptools wheel

# Debian lacks Arrow, a recent ipywidgets and free-threaded Python too.
test-numpy2: all $(TOOLS)/bin/pytest $(TOOLS)-free/bin/python ## the Python package's tests under NumPy 2, and those that need conda-forge
	@BPT_FREE_THREADED='$(abspath $(TOOLS))-free/bin/python' \
	    $(MAKE) test-python PYTHON=$(TOOLS)/bin/python ARGS="-m 'not slow' $(ARGS)"

# ---- Sanitizers

SANITIZE := -O1 -g -DBPT_ASSERTS -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
THREADED := $(foreach folder,hazards snapshot,$(call tests_in,tests/$(folder))) $(EXAMPLES) \
    $(addprefix $(BUILD)/tests/,core/test_workers core/test_task step/test_background step/test_commands player/test_player)

# Python cannot load a sanitized library, so it keeps the plain one.
test-asan: library ## the C tests, the examples and the driver's tests under ASan and UBSan
	@$(MAKE) BUILD=$(BUILD)/asan CC=gcc CFLAGS='$(SANITIZE)' LOADED_LIBRARY=$(SHARED_LIBRARY) \
	    test-c test-examples test-driver

test-tsan: ## the threaded tests under ThreadSanitizer
	@TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=$(BUILD)/tsan CC=gcc \
	    CFLAGS='-O2 -g -fsanitize=thread' $(THREADED:$(BUILD)/%=$(BUILD)/tsan/%.run) check-digests

# ---- Validation

VALIDATE := $(BUILD)/bin/bpt-validate

$(VALIDATE): $(call objects,$(wildcard tests/validate/*.c)) $(SUPPORT) $(LIBRARY_PARTS)
	$(call link,-lcmocka)

validate: $(VALIDATE) ## the slow checks of the physics, each beside its band; CASES='a b' picks
	@$(TEST_ENVIRONMENT) $(VALIDATE) $(CASES)

# ---- Fuzzing

FUZZ_SECONDS ?= 600
FUZZERS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_PARTS := $(call objects,tests/support/forge.c) $(LIBRARY_PARTS)

fuzz: ## run each libFuzzer target for FUZZ_SECONDS; FUZZERS=NAME picks one
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	    $(FUZZERS:%=fuzz-%)

$(FUZZERS:%=$(BUILD)/bin/fuzz_%): $(BUILD)/bin/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(FUZZ_PARTS)
	$(call link,-fsanitize=fuzzer)

$(BUILD)/bin/write_seeds: $(BUILD)/obj/tests/fuzz/write_seeds.o $(FUZZ_PARTS)
	$(link)

$(BUILD)/corpus: $(BUILD)/bin/write_seeds
	@mkdir -p $(patsubst tests/fuzz/fuzz_%.c,$@/%,$(wildcard tests/fuzz/fuzz_*.c))
	$< $@

fuzz-%: $(BUILD)/bin/fuzz_% $(BUILD)/corpus FORCE
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$(BUILD)/$*- $(ARGS) \
	    $(BUILD)/corpus/$*
