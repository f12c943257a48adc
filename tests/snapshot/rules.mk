$(call tests_in,tests/snapshot): $(call helpers,tests/hazards)

$(BUILD)/bin/keep-snapshots: $(call objects,tests/snapshot/main.c tests/snapshot/readings.c) $(STATIC_LIBRARY)
	$(link)

# Right only while that format is unreleased.
KEPT_FOLDER = tests/snapshot/format-$(call version,BPT_SNAPSHOT_VERSION)

kept-snapshot: $(BUILD)/bin/keep-snapshots ## write the kept snapshots of the present format afresh
	@mkdir -p $(KEPT_FOLDER)
	$< $(KEPT_FOLDER)
