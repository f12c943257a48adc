# The fuzzers borrow helpers of the other tests.
PACKAGES_fuzz += libcmocka-dev
$(BUILD)/bin/fuzz_snapshot $(BUILD)/bin/fuzz_config: $(call objects,tests/hazards/looks.c)
$(BUILD)/bin/fuzz_config: $(call objects,tests/support/universes.c)
$(BUILD)/bin/fuzz_config: private LDLIBS += -lcmocka
$(BUILD)/bin/write_seeds: $(call objects,tests/hazards/steering.c)

# The snapshot fuzzer starts from format 1 as well.
fuzz-snapshot: old-seeds
.PHONY: old-seeds
old-seeds: $(BUILD)/corpus
	@cp tests/snapshot/format-1/*.bpt $</snapshot
