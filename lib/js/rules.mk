# The JavaScript module and its npm package.
#
# Sources are copied to JS_TREE, keeping their places, beside what is generated for them there.

.PHONY: js js-dist npm-pack lint-js format-js

PACKAGES_web += emscripten nodejs node-typescript esbuild python3
PACKAGES_js += emscripten nodejs npm esbuild python3
PACKAGES_npm += $(PACKAGES_js)
PACKAGES_lint += nodejs npm

JS_TREE := $(BUILD)/wasm
JS_MODULE := $(JS_TREE)/lib/js
JS_SOURCES := $(wildcard lib/js/*.js lib/js/*.ts lib/js/tsconfig.json lib/js/three/*.js lib/render/shaders/*.glsl)
JS_DECLARED := $(JS_SOURCES:%=$(JS_TREE)/%) $(JS_MODULE)/declared
JS_FILES := $(JS_DECLARED) $(JS_MODULE)/bpt.wasm

# Debian's emscripten looks for its own Node modules there.
EMSCRIPTEN := NODE_PATH=/usr/share/nodejs
BUNDLE := esbuild --bundle --format=esm --target=es2022 --log-level=warning --charset=utf8 \
    --loader:.wasm=binary --loader:.glsl=text

$(JS_SOURCES:%=$(JS_TREE)/%): $(JS_TREE)/%: %
	@mkdir -p $(@D) && cp $< $@

$(JS_MODULE)/declared: $(BINDGEN_INPUTS)
	$(call announce,GEN )
	$(QUIET)$(BINDGEN) --js $(@D) && touch $@

$(JS_TREE)/lib/libbpt.a: $$(CROSS)/include/xxhash.h FORCE
	@$(EMSCRIPTEN) $(MAKE) BUILD=$(JS_TREE) CC=emcc CFLAGS=-O3 CPPFLAGS='-isystem $(<D)' JSON=0 -s static

# It stands alone, with none of emscripten's JavaScript, on the stack that emscripten now gives.
$(JS_MODULE)/bpt.wasm: $(JS_TREE)/lib/libbpt.a $(JS_MODULE)/declared
	$(call announce,LINK)
	$(QUIET)$(EMSCRIPTEN) emcc -O2 -msimd128 --no-entry -sALLOW_MEMORY_GROWTH=1 -sWASM_BIGINT=1 \
	    -sTOTAL_STACK=65536 -sEXPORTED_FUNCTIONS=@$(@D)/exports.txt $< -o $@

# $(call js_types,TSC,PROJECT,FOLDER) checks a project's types, and writes the module's to FOLDER.
define js_types
$(QUIET)rm -rf $(3) $(3).all && $(1) --project $(2) --rootDir $(JS_TREE) --outDir $(3).all
$(QUIET)mv $(3).all/lib/js $(3) && rm -r $(3).all
$(QUIET)cp $(addprefix $(JS_MODULE)/,constants.d.ts functions.d.ts structs.d.ts) $(3)
endef

# ---- Tools from npm

JS_TOOLS := $(JS_TREE)/node_modules/.bin

$(JS_TOOLS)/tsc: lib/js/package-lock.json
	@mkdir -p $(JS_TREE) && cp lib/js/package.json $< $(JS_TREE)
	cd $(JS_TREE) && npm ci --silent --no-audit --no-fund --ignore-scripts
	@touch $@

# ---- The package

JS_DIST := $(BUILD)/js/dist

js: $(JS_DIST)/bpt.js $(JS_DIST)/three.js $(JS_DIST)/types/bpt.d.ts

$(JS_DIST)/bpt.js: $(JS_FILES)
	$(call announce,PACK)
	$(QUIET)$(BUNDLE) $(JS_MODULE)/bpt.js --outfile=$@

# The add-on shares the host's three.js, and the one instance of the library.
$(JS_DIST)/three.js: $(JS_DECLARED)
	$(call announce,PACK)
	$(QUIET)$(BUNDLE) --external:three --external:'*/bpt.js' $(JS_MODULE)/three/index.js | \
	    sed 's|"\.\./bpt\.js"|"./bpt.js"|' >$@

$(JS_DIST)/types/bpt.d.ts: $(JS_DECLARED) $(JS_TOOLS)/tsc
	$(call announce,TSC )
	$(call js_types,$(JS_TOOLS)/tsc,$(JS_MODULE),$(@D))

# What `npm pack` asks for in lib/js.
js-dist: js
	@rm -rf lib/js/dist && cp -r $(JS_DIST) lib/js/dist && cp LICENSE lib/js/dist

npm-pack: js ## the npm package, as build/libbpt-VERSION.tgz
	@cp lib/js/package.json LICENSE $(BUILD)/js
	@cp docs/javascript.md $(BUILD)/js/README.md
	@cd $(BUILD)/js && npm pack --silent --ignore-scripts --pack-destination ..

# ---- Lint

LINT_JS = $(filter %.js %.mjs,$(if $(filter file,$(origin FILES)),$(wildcard \
    $(foreach folder,lib/js examples/* tests/* bench,$(folder)/*.*js) lib/js/three/*.js examples/web/*/*.js),$(FILES)))
PRETTIER = $(JS_TOOLS)/prettier --log-level warn --config lib/js/package.json

lint: lint-js
format: format-js

lint-js: $$(if $$(LINT_JS),$(JS_DIST)/types/bpt.d.ts)
	$(if $(LINT_JS),@cp lib/js/eslint.config.mjs $(JS_TREE))
	$(if $(LINT_JS),$(QUIET)$(JS_TOOLS)/eslint --config $(JS_TREE)/eslint.config.mjs $(LINT_JS))
	$(if $(LINT_JS),$(QUIET)$(PRETTIER) --check $(LINT_JS))

format-js: $$(if $$(LINT_JS),$(JS_TOOLS)/tsc)
	$(if $(LINT_JS),$(QUIET)$(PRETTIER) --write $(LINT_JS))
