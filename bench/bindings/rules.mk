# A life and a frame through JavaScript and C#, beside C.

.PHONY: bench-bindings

PACKAGES_bindings += $(PACKAGES_web) mono-mcs

$(BUILD)/bench/life: $(call objects,bench/bindings/life.c) $(STATIC_LIBRARY)
	$(link)

$(BUILD)/bench/life.cjs: bench/bindings/life.c $$(JS_TREE)/lib/libbpt.a
	$(call announce,LINK)
	$(QUIET)$(EMSCRIPTEN) emcc -O2 -msimd128 -Iinclude -sALLOW_MEMORY_GROWTH=1 -sWASM_BIGINT=1 \
	    -sSINGLE_FILE=1 $^ -o $(@:.cjs=.js) && mv $(@:.cjs=.js) $@

bench-bindings: $(BUILD)/bench/life $(BUILD)/bench/life.cjs $$(WEB)/bpt.mjs $$(CSHARP_RUNTIMES) ## time JavaScript and C# beside C
	@$(TEST_ENVIRONMENT) DOTNET='$(DOTNET)' PYTHONPATH=tests/csharp $(PYTHON) bench/bindings/beside_c.py $(ARGS)
