# The bpt program, and the pictures that `make run` draws with it.

.PHONY: run

PACKAGES += libpng-dev libjpeg-dev libisal-dev libstb-dev fonts-dejavu-core
PACKAGES_test += ffmpeg

# The lettering of sheets. It is read when a sheet is drawn.
FONT ?= /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf

DRIVER := $(BUILD)/bin/bpt
DRIVER_OBJECTS := $(call objects,$(wildcard examples/driver/*.c examples/driver/*/*.c))
DRIVER_SHARED := $(filter-out %/main.o,$(DRIVER_OBJECTS))
DRIVER_LIBS := -lpng -ljpeg -lisal -lstb
FONT_FLAG := -DDRIVER_FONT='"$(FONT)"'

$(DRIVER_OBJECTS): OWN_FLAGS += -ftree-vectorize $(FONT_FLAG)
$(call objects,examples/driver/draw/text.c): $(call remember,font,$(FONT))
$(BUILD)/lint/examples/driver/%.passed: LINT_FLAGS += $(FONT_FLAG)

all: $(if $(WHOLE),$(DRIVER))

$(DRIVER): $(DRIVER_OBJECTS) $(STATIC_LIBRARY)
	$(call link,$(DRIVER_LIBS))

DRAW := $(DRIVER) render --azimuth 180 --size 1680x1000

run: $(DRIVER) ## run a default life; its summary and pictures go to build/run/
	@mkdir -p $(BUILD)/run
	$(DRAW) --out $(BUILD)/run/stars.png --zoom 3 --colour-by kind $(ARGS) >/dev/null
	$(DRAW) --out $(BUILD)/run/million.png --set span=4 --until 480 $(ARGS) >/dev/null
	$(DRAW) --flight --sheet $(BUILD)/run/flight.png --gallery $(BUILD)/run/gallery.png \
	    --size 1920x1200 --until final_well $(ARGS) >/dev/null
	$(DRAW) --out $(BUILD)/run/universe.png --sheet $(BUILD)/run/story.png $(ARGS) \
	    >$(BUILD)/run/summary.txt
	@cat $(BUILD)/run/summary.txt
