# The C# binding: its sources and a project in build/csharp/Bpt/, for any compiler to take.

.PHONY: csharp

PACKAGES_csharp += python3

CSHARP := $(BUILD)/csharp
CSHARP_SOURCES := $(wildcard lib/csharp/*.cs lib/csharp/*.csproj)
CSHARP_FILES := $(CSHARP_SOURCES:lib/csharp/%=$(CSHARP)/Bpt/%) $(CSHARP)/declared

csharp: shared $(CSHARP_FILES) ## the C# binding's sources, in build/csharp/Bpt/

$(CSHARP)/Bpt/%: lib/csharp/%
	@mkdir -p $(@D) && cp $< $@

$(CSHARP)/declared: $(BINDGEN_INPUTS)
	$(call announce,GEN )
	$(QUIET)$(BINDGEN) --csharp $(CSHARP)/Bpt && touch $@
