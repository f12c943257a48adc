# Exported .glb files are checked by Khronos's validator, which comes from npm. Those tests are
# with the slow ones, so that `make test` needs nothing but Debian.

PACKAGES_slow += nodejs npm

test-slow: tests/driver/node_modules/gltf-validator/package.json

tests/driver/node_modules/gltf-validator/package.json: tests/driver/package-lock.json
	npm ci --prefix tests/driver --no-audit --no-fund --ignore-scripts
	@touch $@

# The renderer's parts are tested apart from the program too, on frames made by hand.
RENDERER_TEST := $(BUILD)/tests/driver/test_renderer
$(RENDERER_TEST): TEST_LIBS := -lpng
$(RENDERER_TEST): $(call objects,$(patsubst %,examples/driver/%.c, \
    camera canvas fail jobs output picture progress quad shapes splats stage surface tonemap))
