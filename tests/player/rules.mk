# The player's tests borrow the hazards' hosts, and their way to compare frames.
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/player/test_*.c)): $$(call helpers,tests/hazards)
