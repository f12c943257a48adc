$(BUILD)/tests/core/test_files: TEST_LIBS += -Wl,--wrap=open,--wrap=fsync
