# A whole host in one short file. `make viewer` builds it, and `make test-viewer` works it.

PACKAGES_viewer += libgl-dev

SMALL_VIEWER := $(BUILD)/examples/small_viewer/small_viewer

viewer: $(SMALL_VIEWER)

$(SMALL_VIEWER): $(call objects,examples/small_viewer/main.c) $(STATIC_LIBRARY)
	$(call link,$(shell pkg-config --libs glfw3 gl 2>/dev/null))
