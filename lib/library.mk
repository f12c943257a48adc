# Compiling, and building and installing the library.

.PHONY: library static shared install

version = $(shell sed -n 's/^.define $(1) "*\([0-9.]*\)"*$$/\1/p' include/bpt/base.h)
VERSION := $(call version,BPT_VERSION)
ABI := $(call version,BPT_ABI_VERSION)

MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
X86 := $(filter x86_64-%,$(MACHINE))
WINDOWS := $(filter %-mingw32,$(MACHINE))
WASM := $(filter wasm32-%,$(MACHINE))
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
ifeq ($(origin AR),default)
AR = $(if $(WASM),emar,$(shell $(CC) -print-prog-name=ar))
endif

# ---- Flags

LANGUAGE := -std=c11 -D_GNU_SOURCE=
WARNINGS := -Wall -Wextra -Wmissing-prototypes -Wstrict-prototypes -Wpointer-arith -Wvla
# These follow CFLAGS, so that they win. With FMA at hand gcc 12 fuses complex products even when
# told not to, and link-time inlining could move arithmetic across a change of float mode.
EXACT := -ffp-contract=off -fno-math-errno -fno-lto $(if $(X86),-mno-fma -mno-fma4 -mno-avx512f)
PLATFORM := $(if $(WASM),-msimd128,-pthread)
AT_8_LANES := -DLANES=8 -mavx2
# AVX-512 brings FMA back, so the vectoriser that would use it is off.
AT_16_LANES := -DLANES=16 -mavx512f -mavx512dq -mavx512bw -mavx512vl -fno-tree-vectorize
ifneq ($(WINDOWS),)
# gcc cannot align the Windows stack for wide vectors, yet spills them as if it had.
PLATFORM += -Wa,-muse-unaligned-vector-move
endif

OWN_FLAGS = -Iinclude
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) $(EXACT) $(PLATFORM)
LIBRARY_LIBS := $(strip $(if $(filter 1,$(JSON)),-lcjson) -lm $(PLATFORM))

# $(call remember,NAME,TEXT) is a file that is newer whenever TEXT has changed.
same = $(and $(findstring |$(1)|,|$(2)|),$(findstring |$(2)|,|$(1)|))
recall = $(if $(wildcard $(BUILD)/settings/$(1)),$(strip $(file <$(BUILD)/settings/$(1))))
remember = $(if $(call same,$(call recall,$(1)),$(strip = $(2))),,$(shell mkdir -p \
    $(BUILD)/settings)$(file >$(BUILD)/settings/$(1),= $(2)))$(BUILD)/settings/$(1)
SETTINGS := $(call remember,flags,$(COMPILE) $(LDFLAGS) $(LDLIBS))

# ---- Recipes

QUIET := $(if $(V),,@)
SILENT := $(V)$(findstring s,$(filter-out -%,$(firstword $(MAKEFLAGS))))
announce = @mkdir -p $(@D) $(if $(SILENT),,&& echo '  $(1) $@')
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# $(call link,MORE) links the rule's objects and archives into a program.
define link
$(call announce,LINK)
$(QUIET)$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o %.a,$^) $(1) $(LIBRARY_LIBS) $(LDLIBS) -o $@
endef

$(BUILD)/obj/%.o: %.c $(SETTINGS)
	$(call announce,CC  )
	$(QUIET)$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.8.o: %.c $(SETTINGS)
	$(call announce,CC  )
	$(QUIET)$(COMPILE) $(AT_8_LANES) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.16.o: %.c $(SETTINGS)
	$(call announce,CC  )
	$(QUIET)$(COMPILE) $(AT_16_LANES) -MMD -MP -c $< -o $@

# ---- The library

LIBRARY_SOURCES := $(filter-out $(if $(filter 1,$(JSON)),,lib/json/%),$(wildcard lib/*/*.c lib/*/*/*.c))
KERNELS := $(filter %_kernel.c,$(LIBRARY_SOURCES))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES)) \
                   $(if $(X86),$(foreach lanes,8 16,$(KERNELS:%.c=$(BUILD)/obj/%.$(lanes).o)))
LIBRARY_PARTS := $(LIBRARY_OBJECTS) $(call remember,sources,$(LIBRARY_SOURCES))
$(LIBRARY_OBJECTS): OWN_FLAGS += -Ilib -fvisibility=hidden $(if $(WINDOWS)$(WASM),,-fPIC)

STATIC_LIBRARY := $(BUILD)/lib/libbpt.a
SHARED_LIBRARY := $(BUILD)/lib/$(if $(WINDOWS),bpt.dll,libbpt.so)
SONAME := libbpt.so.$(ABI)

library: static $(if $(WASM),,shared) ## the libraries alone
static: $(STATIC_LIBRARY)
shared: $(SHARED_LIBRARY)

# One object in which only the bpt_ names are global, so that no other can collide with a host's.
$(BUILD)/obj/libbpt.o: $(LIBRARY_PARTS)
	$(call announce,LINK)
	$(QUIET)$(CC) -r -nostdlib $(LIBRARY_OBJECTS) -o $@
	$(QUIET)$(OBJCOPY) --wildcard --keep-global-symbol='bpt_*' $@

# No tool makes the names of a WebAssembly object local.
$(STATIC_LIBRARY): $(if $(WASM),$(LIBRARY_PARTS),$(BUILD)/obj/libbpt.o)
	$(call announce,AR  )
	$(QUIET)rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)

SHARED_FLAGS = -shared -Wl,--version-script=lib/exports.map \
    -Xlinker $(if $(WINDOWS),--out-implib=$(@D)/libbpt.dll.a,-soname=$(SONAME))
$(BUILD)/lib/$(SONAME) $(BUILD)/lib/bpt.dll: $(LIBRARY_PARTS) lib/exports.map
	$(call link,$(SHARED_FLAGS))

$(BUILD)/lib/libbpt.so: $(BUILD)/lib/$(SONAME)
	$(QUIET)ln -sf $(SONAME) $@

# ---- Installing

LIBDIR ?= $(PREFIX)/lib

# $(call fill,TEXT,NAMES) replaces each @NAME@ with that variable's value.
fill = $(if $(2),$(call fill,$(subst @$(firstword $(2))@,$($(firstword $(2))),$(1)),$(call rest,$(2))),$(1))
rest = $(wordlist 2,$(words $(1)),$(1))
FINDERS := $(patsubst pkgconfig/%.in,$(BUILD)/%,$(wildcard pkgconfig/*.in))

.PHONY: $(FINDERS)
$(FINDERS): $(BUILD)/%: pkgconfig/%.in
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path, not '$(PREFIX)'))
	$(file >$@,$(call fill,$(file <$<),PREFIX LIBDIR VERSION SONAME LIBRARY_LIBS))

# It leaves nothing in the build folder, where a file of root's would stop the owner's next install.
install: all $(FINDERS) ## install the libraries, headers, package files and driver under PREFIX
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/include/bpt' include/bpt/*.h
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(STATIC_LIBRARY) $(BUILD)/lib/$(SONAME)
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libbpt.so'
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)/pkgconfig' $(filter %.pc,$(FINDERS))
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)/cmake/bpt' $(filter %.cmake,$(FINDERS))
	rm $(FINDERS)
	$(if $(filter 1,$(JSON)),install -D -t '$(DESTDIR)$(PREFIX)/bin' $(DRIVER))
	$(if $(filter /usr /usr/local,$(DESTDIR)$(PREFIX)),-ldconfig)
