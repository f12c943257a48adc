# The real-time viewer. It is the driver with another main(), and is built where GLFW, libepoxy and
# OpenAL are present.

.PHONY: viewer view

PACKAGES_viewer += libglfw3-dev libepoxy-dev libopenal-dev libgl1-mesa-dri
PACKAGES_view += $(PACKAGES_viewer)
PACKAGES_lint += $(PACKAGES_viewer)

VIEWER := $(BUILD)/bin/bpt-viewer
VIEWER_OBJECTS := $(call objects,$(wildcard examples/viewer/*.c))
SHADERS := $(wildcard lib/render/shaders/*.glsl) examples/viewer/overlay.glsl
VIEWER_NEEDS := glfw3 epoxy openal
VIEWER_LIBS := $(shell pkg-config --libs $(VIEWER_NEEDS) 2>/dev/null)

all: $(if $(and $(VIEWER_LIBS),$(WHOLE)),$(VIEWER))
viewer: $(VIEWER) ## the real-time viewer, which needs GLFW, libepoxy and OpenAL

view: $(VIEWER) ## play a universe in a window; ARGS=--help lists the options
	@$(VIEWER) $(ARGS)

# Each shader becomes a string, such as skin_glsl.
$(BUILD)/generated/shaders.h: $(SHADERS)
	$(call announce,GEN )
	$(QUIET)for file in $^; do \
	    echo "static const char $$(basename $$file .glsl)_glsl[] __attribute__((unused)) ="; \
	    sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' $$file; echo ';'; \
	done >$@

VIEWER_LINT := $(patsubst %.c,$(BUILD)/lint/%.passed,$(wildcard examples/viewer/*.c))
$(VIEWER_OBJECTS) $(VIEWER_LINT): $(BUILD)/generated/shaders.h
$(VIEWER_OBJECTS): OWN_FLAGS += -I$(BUILD)/generated $(shell pkg-config --cflags $(VIEWER_NEEDS) 2>/dev/null)
$(VIEWER_LINT): LINT_FLAGS += -I$(BUILD)/generated

$(VIEWER): $(VIEWER_OBJECTS) $$(DRIVER_SHARED) $(STATIC_LIBRARY)
	$(call link,$(DRIVER_LIBS) $(VIEWER_LIBS))
