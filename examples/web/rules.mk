# libbpt in a browser: `make web` writes the module and the page to build/web/.

.PHONY: web

PACKAGES_web += emscripten nodejs node-typescript esbuild python3

WEB := $(BUILD)/web
WEB_WORK := $(BUILD)/wasm
# The sources are copied beside what is generated for them, keeping their places.
WEB_TREE := $(WEB_WORK)/examples/web
WEB_SOURCES := $(wildcard examples/web/*.ts examples/web/*.json examples/web/*/*) \
               $(wildcard examples/viewer/shaders/*.glsl)
WEB_FILES := $(WEB_SOURCES:%=$(WEB_WORK)/%) $(WEB_TREE)/module/declarations.js $(WEB_TREE)/module/bpt.wasm

# Debian's emscripten looks for its own Node modules there.
EMSCRIPTEN := NODE_PATH=/usr/share/nodejs
BUNDLE := esbuild --bundle --format=esm --target=es2022 --log-level=warning --charset=utf8 \
    --loader:.wasm=binary --loader:.glsl=text

web: $(WEB)/index.html $(WEB)/bpt.mjs $(WEB)/bpt.d.mts ## the JavaScript module and the page, in build/web/

$(WEB_WORK)/lib/libbpt.a: $$(CROSS)/include/xxhash.h FORCE
	@$(EMSCRIPTEN) $(MAKE) BUILD=$(WEB_WORK) CC=emcc CFLAGS=-O3 CPPFLAGS='-isystem $(<D)' JSON=0 -s static

$(WEB_SOURCES:%=$(WEB_WORK)/%): $(WEB_WORK)/%: %
	@mkdir -p $(@D) && cp $< $@

$(WEB_TREE)/module/declarations.js: examples/web/bind.py $(wildcard include/bpt/*.h)
	$(call announce,GEN )
	$(QUIET)$(EMSCRIPTEN) $(PYTHON) $< $(@D) emcc

# It stands alone, with none of emscripten's JavaScript.
$(WEB_TREE)/module/bpt.wasm: $(WEB_WORK)/lib/libbpt.a $(WEB_TREE)/module/declarations.js
	$(call announce,LINK)
	$(QUIET)$(EMSCRIPTEN) emcc -O2 -msimd128 --no-entry -sALLOW_MEMORY_GROWTH=1 -sWASM_BIGINT=1 \
	    -sEXPORTED_FUNCTIONS=@$(@D)/exports.txt $< -o $@

$(WEB)/bpt.mjs: $(WEB_FILES)
	$(call announce,PACK)
	$(QUIET)$(BUNDLE) $(WEB_TREE)/module/bpt.js --outfile=$@

# Writing the module's types also checks them, and the page's.
$(WEB)/bpt.d.mts: $(WEB_FILES)
	$(call announce,TSC )
	$(QUIET)tsc --project $(WEB_TREE) --outDir $(WEB_WORK)/types
	$(QUIET)rm -rf $(WEB)/types && cp -r $(WEB_WORK)/types/module $(WEB)/types
	$(QUIET)echo 'export * from "./types/bpt.js";' >$@

# A page that is opened as a file may load no module, so everything goes inside it.
$(WEB)/index.html: $(WEB_FILES)
	$(call announce,PACK)
	$(QUIET)$(BUNDLE) --minify $(WEB_TREE)/page/page.js --outfile=$(WEB_WORK)/page.js
	$(QUIET)sed -e '/\/\* style.css \*\//{r examples/web/page/style.css' -e 'd}' \
	    -e '/\/\* page.js \*\//{r $(WEB_WORK)/page.js' -e 'd}' examples/web/page/index.html >$@
