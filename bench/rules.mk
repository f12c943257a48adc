# The benchmarks.

.PHONY: bench bench-beside bench-python

PACKAGES_bench += libfftw3-dev python3
PACKAGES_beside += git

BENCH := $(BUILD)/bin/bpt-bench
BENCH_SOURCES := $(wildcard bench/*.c)
HAVE_FFTW := $(shell pkg-config --exists fftw3f 2>/dev/null && echo yes)
FFTW_FLAGS := $(if $(HAVE_FFTW),-DBPT_HAVE_FFTW)
FFTW_LIBS := $(if $(HAVE_FFTW),-lfftw3f)

$(call objects,$(BENCH_SOURCES)): OWN_FLAGS += $(FFTW_FLAGS)
$(call objects,$(BENCH_SOURCES)): $(call remember,fftw,$(HAVE_FFTW))

$(BENCH): $(call objects,$(BENCH_SOURCES)) $(STATIC_LIBRARY)
	$(call link,$(FFTW_LIBS))

bench: $(BENCH) $$(DRIVER) ## time the library beside FFTW; ARGS=--help lists the options
	@BPT_DRIVER=$(DRIVER) $(BENCH) $(ARGS)

bench-python: all ## time the Python package beside C
	@$(TEST_ENVIRONMENT) $(PYTHON) bench/python_bench.py $(ARGS)

# ---- Beside another commit. The default is release 0.1.0.

BASE ?= 490c201
BASE_TREE = $(BUILD)/base/$(shell git rev-parse --verify --short '$(BASE)^{commit}')

$(BUILD)/base/%/build/bin/bpt:
	@mkdir -p $(BUILD)/base/$*
	git archive $* | tar -x -C $(BUILD)/base/$*
	@$(MAKE) -s -C $(BUILD)/base/$* BUILD=build CC='$(CC)' CFLAGS='$(CFLAGS)' static build/bin/bpt

$(BUILD)/base/%/build/bin/bpt-bench: $(BUILD)/base/%/build/bin/bpt $(wildcard bench/*.[ch])
	$(call announce,LINK)
	$(QUIET)$(CC) $(LANGUAGE) $(CFLAGS) $(FFTW_FLAGS) -I$(BUILD)/base/$*/include $(BENCH_SOURCES) \
	    $(BUILD)/base/$*/build/lib/libbpt.a $(FFTW_LIBS) $(LIBRARY_LIBS) -o $@

.PRECIOUS: $(BUILD)/base/%/build/bin/bpt

bench-beside: $(BENCH) $$(DRIVER) ## time this tree and the commit BASE in turn
	@$(MAKE) -s $(BASE_TREE)/build/bin/bpt-bench
	@$(PYTHON) bench/beside.py $(BUILD)/bin $(BASE_TREE)/build/bin $(ARGS)

include bench/bindings/rules.mk
