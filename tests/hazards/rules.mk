$(BUILD)/obj/tests/hazards/test_stack.o: OWN_FLAGS += $(if $(filter 1,$(JSON)),-DWITH_JSON)
