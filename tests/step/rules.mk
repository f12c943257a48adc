$(call tests_in,tests/step): $(call helpers,tests/hazards)

# One test makes pthread_create fail.
$(BUILD)/tests/step/test_background: TEST_LIBS += -Wl,--wrap=pthread_create
