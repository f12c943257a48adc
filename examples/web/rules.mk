# libbpt in a browser: `make web` writes the module and the page to build/web/.

.PHONY: web

WEB := $(BUILD)/web
# The page's sources join the module's in JS_TREE (lib/js/rules.mk).
WEB_TREE := $(JS_TREE)/examples/web
WEB_SOURCES := $(wildcard examples/web/*.json examples/web/*/*)
WEB_FILES := $(WEB_SOURCES:%=$(JS_TREE)/%) $(JS_FILES)

web: $(WEB)/index.html $(WEB)/bpt.mjs $(WEB)/bpt.d.mts ## the JavaScript module and the page, in build/web/

$(WEB_SOURCES:%=$(JS_TREE)/%): $(JS_TREE)/%: %
	@mkdir -p $(@D) && cp $< $@

$(WEB)/bpt.mjs: $(JS_DIST)/bpt.js
	@mkdir -p $(@D) && cp $< $@

# Writing the module's types also checks them, and the page's.
$(WEB)/bpt.d.mts: $(WEB_FILES)
	$(call announce,TSC )
	$(call js_types,tsc,$(WEB_TREE),$(WEB)/types)
	$(QUIET)echo 'export * from "./types/bpt.js";' >$@

# A page that is opened as a file may load no module, so everything goes inside it. Nor may its
# worker be a module, so that awaits its WebAssembly inside a function.
$(WEB)/index.html: $(WEB_FILES)
	$(call announce,PACK)
	@mkdir -p $(@D)
	$(QUIET)$(BUNDLE) --minify $(WEB_TREE)/page/page.js --outfile=$(JS_TREE)/page.js
	$(QUIET)$(BUNDLE) --minify $(WEB_TREE)/worker/worker.js --outfile=$(JS_TREE)/worker.js \
	    --banner:js='"use strict"; (async () => {' --footer:js='})().catch(reportError);'
	$(QUIET)sed -e '/\/\* style.css \*\//{r examples/web/page/style.css' -e 'd}' \
	    -e '/\/\* worker.js \*\//{r $(JS_TREE)/worker.js' -e 'd}' \
	    -e '/\/\* page.js \*\//{r $(JS_TREE)/page.js' -e 'd}' examples/web/page/index.html >$@
