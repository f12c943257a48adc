# One test makes pthread_create fail.
$(BUILD)/tests/hazards/test_background: TEST_LIBS += -Wl,--wrap=pthread_create
