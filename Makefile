BUILD ?= build
CFLAGS ?= -O2 -g
ALL_CFLAGS = -std=c11 -Wall -Wextra -Iinclude -Ilib -MMD $(CFLAGS) -ffp-contract=off -fno-math-errno -pthread
SOURCES := $(wildcard lib/*/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o) $(patsubst %.c,$(BUILD)/obj/%.wide.o,$(filter %_kernel.c,$(SOURCES)))

$(BUILD)/lib/libbpt.a: $(OBJECTS)
	@mkdir -p $(@D)
	$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -c $< -o $@

$(BUILD)/obj/%.wide.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -mavx2 -DBPT_WIDE_KERNEL -c $< -o $@

-include $(OBJECTS:.o=.d)
