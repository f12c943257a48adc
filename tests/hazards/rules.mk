# One test makes pthread_create fail.
$(BUILD)/tests/hazards/test_background: TEST_LIBS += -Wl,--wrap=pthread_create

$(BUILD)/obj/tests/hazards/test_stack.o: OWN_FLAGS += $(if $(filter 1,$(JSON)),-DWITH_JSON)
