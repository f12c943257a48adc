# The same bits on every target: each builds the library, must print digests.txt, and continues
# every other's snapshot. TARGETS='wasm aarch64' picks some.

.PHONY: crosscheck digests check-digests symbols check-symbols

PACKAGES_crosscheck += clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
    gcc-mingw-w64-x86-64 wine wine64 emscripten nodejs clang-tools-14 lld llvm-14 cmake

DIGESTS := tests/crosscheck/digests.txt
CROSS := $(BUILD)/cross

# ---- This build's own program and checks

CROSSCHECK := $(BUILD)/bin/crosscheck$(if $(WINDOWS),.exe)$(if $(WASM),.js)
CROSSCHECK_OBJECTS := $(call objects,$(wildcard tests/crosscheck/*.c))

$(CROSSCHECK): $(CROSSCHECK_OBJECTS) $(STATIC_LIBRARY)
	$(link)

# Windows looks for a DLL beside the program.
$(BUILD)/lib/crosscheck.exe: $(CROSSCHECK_OBJECTS) $(SHARED_LIBRARY) $(IMPORT_LIBRARIES)
	$(call link,$(@D)/libbpt.dll.a)

digests: $(CROSSCHECK) ## record the expected digests afresh, after a change to the physics
	$< >$(BUILD)/digests.txt
	cp $(BUILD)/digests.txt $(DIGESTS)

test-c test-crosscheck: check-digests
check-digests: $(CROSSCHECK)
	$< threads >$(BUILD)/digests.txt
	@diff $(DIGESTS) $(BUILD)/digests.txt || \
	    { echo 'The digests differ. If that is meant, run `make digests`.' >&2; exit 1; }

symbols: $(LIBRARY_OBJECTS) ## after adding a function that lib's files share: give it its prefix
	sh tests/crosscheck/private_names.sh $^ >$(BUILD)/symbols.h
	cp $(BUILD)/symbols.h lib/core/symbols.h

test test-crosscheck: check-symbols
check-symbols: library ## refuse libm's transcendentals, exiting, printing, and foreign exports
	@sh tests/crosscheck/symbols.sh $(STATIC_LIBRARY) $(SHARED_LIBRARY)

# ---- The targets: how each is built and run, the hosts that it tries, and its instruction set

TARGETS ?= gcc-O0 gcc-O3 gcc-native clang-O0 clang-O3 old-cpu aarch64 windows windows-dll wasm

gcc-O0.make := CC=gcc CFLAGS=-O0
gcc-O3.make := CC=gcc CFLAGS=-O3
gcc-native.make := CC=gcc CFLAGS='-O3 -march=native -ffp-contract=fast -flto'
clang-O0.make := CC=clang CFLAGS=-O0
clang-O3.make := CC=clang CFLAGS=-O3

old-cpu.build := gcc-O3
old-cpu.runner := qemu-x86_64 -cpu core2duo
old-cpu.hosts := plain
old-cpu.isa := sse2

aarch64.make := CC=aarch64-linux-gnu-gcc CFLAGS=-O2 LDFLAGS=-static
aarch64.runner := qemu-aarch64
aarch64.hosts := threads,upward
aarch64.isa := neon

WINE := env WINEPREFIX='$(abspath $(CROSS))/wine' WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= wine
windows.make := CC=x86_64-w64-mingw32-gcc CFLAGS=-O2 LDFLAGS=-static
windows.nm := x86_64-w64-mingw32-nm
windows.program := bin/crosscheck.exe
windows.runner := $(WINE)

windows-dll.build := windows
windows-dll.program := lib/crosscheck.exe
windows-dll.runner := $(WINE)
windows-dll.hosts := threads,upward

wasm.make := NODE_PATH=/usr/share/nodejs CC=emcc CFLAGS=-O2 \
    LDFLAGS='-sSINGLE_FILE=1 -sNODERAWFS=1 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1'
wasm.nm := llvm-nm-14
wasm.program := bin/crosscheck.js
wasm.runner := node
wasm.hosts := threads
wasm.isa := simd128

build_of = $(or $($(1).build),$(1))
program_of = $(CROSS)/$(call build_of,$(1))/$(or $($(1).program),bin/crosscheck)
hosts_of = $(or $($(1).hosts),plain 8 threads$(comma)4$(comma)upward)
run_on = $($(1).runner) $(call program_of,$(1))

# ---- Building and checking them

# Cross compilers must see xxHash's header, and none of this system's others.
$(CROSS)/include/xxhash.h:
	@mkdir -p $(@D)
	@cp $(shell pkg-config --variable=includedir libxxhash)/xxhash.h $@

BUILDS := $(sort $(foreach target,$(TARGETS),$(CROSS)/$(call build_of,$(target)).built))

$(BUILDS): $(CROSS)/%.built: $(CROSS)/include/xxhash.h FORCE
	@$(MAKE) -s BUILD=$(CROSS)/$* JSON=0 CPPFLAGS='-isystem $(<D)' $($*.make) \
	    $(sort $(foreach t,$(TARGETS),$(if $(filter $*,$(call build_of,$t)),$(call program_of,$t))))

# Wine's first start makes its prefix, which two must not do at once.
$(CROSS)/windows-dll.bpt: $(if $(filter windows,$(TARGETS)),$(CROSS)/windows.bpt)

# What nm may list: files, our names, and MinGW's own pointers and thread-local copies.
OURS := :$$|^$$|^\.refptr\.|^(__emutls_v\.)?bpt_

SNAPSHOTS := $(TARGETS:%=$(CROSS)/%.bpt)

$(SNAPSHOTS): $(CROSS)/%.bpt: $(CROSS)/$$(call build_of,$$*).built
	@$(if $($*.nm),! $($*.nm) -g --defined-only -j $(CROSS)/$*/lib/libbpt.a | grep -Ev '$(OURS)')
	@$(if $($*.isa),$(call run_on,$*) isa | grep -q $($*.isa))
	@for host in $(call hosts_of,$*); do \
	    $(call run_on,$*) $$(echo $$host | tr , ' ') >$(CROSS)/$*.txt && \
	    diff --strip-trailing-cr $(DIGESTS) $(CROSS)/$*.txt && echo "ok   $* ($$host): digests" || \
	    { echo "FAIL $* ($$host): digests"; exit 1; }; \
	done
	@$(call run_on,$*) save $@

$(CROSS)/%.continued: $(SNAPSHOTS)
	@cmp $< $(CROSS)/$*.bpt
	@$(call run_on,$*) continue $^ >$(CROSS)/$*.txt
	@test $$(tr -d '\r' <$(CROSS)/$*.txt | grep -cFxf $(DIGESTS)) = $(words $^)
	@echo 'ok   $*: continues $(words $^) snapshots'

# ---- Other toolchains

.PHONY: crosscheck-msvc crosscheck-macos

# A client compiled as MSVC would compile it, on the DLL and bpt.lib that each build makes.
MINGW_TOOLCHAIN := -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
    -DCMAKE_SHARED_LINKER_FLAGS=-static -DBPT_JSON=OFF -DCMAKE_C_FLAGS=-O1

$(CROSS)/cmake/bpt.dll: $(CROSS)/include/xxhash.h FORCE
	@cmake -S . -B $(@D) $(MINGW_TOOLCHAIN) -DBPT_XXHASH_INCLUDE_DIR='$(abspath $(<D))' >/dev/null
	+@cmake --build $(@D) --target bpt >/dev/null

crosscheck-msvc: $(BUILD)/examples/first_life $(CROSS)/windows.bpt $(CROSS)/cmake/bpt.dll
	@clang-cl-14 /nologo /c /W4 /WX /GS- /Zl /clang:-ffreestanding /Iinclude /DBPT_IMPORTS \
	    /Fo$(CROSS)/client.obj tests/crosscheck/msvc/client.c
	@set -e; for folder in $(CROSS)/windows/lib $(CROSS)/cmake; do \
	    lld-link /nodefaultlib /entry:start /subsystem:console /out:$$folder/client.exe \
	        $(CROSS)/client.obj $$folder/bpt.lib \
	        $$(x86_64-w64-mingw32-gcc -print-file-name=libkernel32.a); \
	    digest=$$($(WINE) $$folder/client.exe); $< | grep -q "digest $$digest$$"; \
	    echo "ok   clang-cl and lld-link on $$folder/bpt.dll: digest"; \
	done

# Apple silicon: compiled and linked, but nothing here can run it.
ZIG ?= $(TOOLS)-zig/bin/zig

$(TOOLS)-zig/bin/zig:
	micromamba create -q -y -p '$(abspath $(TOOLS))-zig' -c conda-forge zig

crosscheck-macos: $(CROSS)/include/xxhash.h $$(filter $(TOOLS)%,$$(ZIG))
	@$(MAKE) -s BUILD=$(CROSS)/macos JSON=0 CPPFLAGS='-isystem $(<D)' CFLAGS=-O1 \
	    CC='$(ZIG) cc -target aarch64-macos' AR='$(ZIG) ar' library $(CROSS)/macos/bin/crosscheck
	@echo 'ok   macos: built, not run'

crosscheck: check-symbols $(TARGETS:%=$(CROSS)/%.continued) ## the digests on every compiler and platform
	@echo 'crosscheck: $(words $(TARGETS)) passed, 0 failed'

ifeq ($(origin TARGETS),file)
crosscheck: crosscheck-msvc crosscheck-macos
endif
