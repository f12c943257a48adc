# Compiling, and building and installing the library.

.PHONY: library static shared install

version = $(shell sed -n 's/^.define $(1) "*\([0-9.]*\)"*$$/\1/p' include/bpt/base.h)
VERSION := $(call version,BPT_VERSION)
ABI := $(call version,BPT_ABI_VERSION)

MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
X86 := $(filter x86_64-%,$(MACHINE))
WINDOWS := $(filter %-mingw32,$(MACHINE))
MACOS := $(findstring darwin,$(MACHINE))$(findstring macos,$(MACHINE))
WASM := $(filter wasm32-%,$(MACHINE))
DLLTOOL ?= $(shell $(CC) -print-prog-name=dlltool)
NM ?= $(shell $(CC) -print-prog-name=nm)
ifeq ($(origin AR),default)
AR = $(if $(WASM),emar,$(shell $(CC) -print-prog-name=ar))
endif

# ---- Flags

include lib/flags.mk

WARNINGS := -Wall -Wextra -Wmissing-prototypes -Wstrict-prototypes -Wpointer-arith -Wvla
EXACT += $(if $(X86),$(EXACT_ON_X86))
PLATFORM := $(if $(WASM),$(ON_WASM),$(if $(WINDOWS),$(ON_WINDOWS_GCC),-pthread))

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

comma := ,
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

LEFT_OUT := $(if $(filter 1,$(JSON)),,json) $(if $(filter 1,$(PLAYER)),,player) \
            $(if $(filter 1,$(RENDER)),,render)
WHOLE := $(if $(strip $(LEFT_OUT)),,yes)
LIBRARY_SOURCES := $(filter-out $(LEFT_OUT:%=lib/%/%),$(wildcard lib/*/*.c lib/*/*/*.c lib/*/*/*/*.c))
KERNELS := $(filter %_kernel.c,$(LIBRARY_SOURCES))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES)) \
                   $(if $(X86),$(foreach lanes,8 16,$(KERNELS:%.c=$(BUILD)/obj/%.$(lanes).o)))
LIBRARY_PARTS := $(LIBRARY_OBJECTS) $(call remember,sources,$(LIBRARY_SOURCES))
# Every call must run on a stack of 64 KiB, as tests/hazards/test_stack.c measures. Sanitizers pad.
STACK_LIMIT := $(if $(filter -fsanitize=%,$(CFLAGS)),,-Wframe-larger-than=32768)
$(LIBRARY_OBJECTS): OWN_FLAGS += $(STACK_LIMIT) -Ilib -fvisibility=hidden $(if $(WINDOWS)$(WASM),,-fPIC)

STATIC_LIBRARY := $(BUILD)/lib/libbpt.a
SHARED_LIBRARY := $(BUILD)/lib/$(if $(WINDOWS),bpt.dll,libbpt.$(if $(MACOS),dylib,so))
SONAME := $(if $(WINDOWS),bpt.dll,libbpt.$(if $(MACOS),$(ABI).dylib,so.$(ABI)))
IMPORT_LIBRARIES := $(if $(WINDOWS),$(addprefix $(BUILD)/lib/,bpt.def bpt.lib libbpt.dll.a))

library: static $(if $(WASM),,shared) ## the libraries alone
static: $(STATIC_LIBRARY)
shared: $(SHARED_LIBRARY) $(IMPORT_LIBRARIES)

$(STATIC_LIBRARY): $(LIBRARY_PARTS)
	$(call announce,AR  )
	$(QUIET)rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

ifeq ($(WINDOWS),)

SHARED_FLAGS := -shared -Wl,$(if $(MACOS),-install_name$(comma)@rpath/,-soname$(comma))$(SONAME)
$(BUILD)/lib/$(SONAME): $(LIBRARY_PARTS)
	$(call link,$(SHARED_FLAGS))

$(SHARED_LIBRARY): $(BUILD)/lib/$(SONAME)
	$(QUIET)ln -sf $(SONAME) $@

else

# The DLL exports by this list, so that the same objects serve the static library.
$(BUILD)/lib/bpt.def: $(LIBRARY_PARTS)
	$(call announce,GEN )
	$(QUIET){ echo 'LIBRARY bpt.dll'; echo EXPORTS; \
	    $(NM) $(LIBRARY_OBJECTS) | sed -n 's/.* T \(bpt_[a-z].*\)/\1/p' | sort; } >$@

$(SHARED_LIBRARY): $(LIBRARY_PARTS) $(BUILD)/lib/bpt.def
	$(call link,-shared $(@D)/bpt.def)

$(BUILD)/lib/bpt.lib $(BUILD)/lib/libbpt.dll.a: $(BUILD)/lib/bpt.def
	$(call announce,AR  )
	$(QUIET)$(DLLTOOL) -m i386:x86-64 -d $< -l $@

endif

# ---- Installing

LIBDIR ?= $(PREFIX)/lib
# The package files find the prefix from their own place, so an installed tree may be moved.
LIBDIR_TO_PREFIX = $(shell lib='$(LIBDIR)' prefix='$(PREFIX:/=)'; case $$lib in \
    ("$$prefix"/*) lib=$${lib#"$$prefix"} prefix= ;; esac; \
    printf '.%s%s' "$$(echo "$${lib%/}" | sed 's|//*[^/]*|/..|g')" "$$prefix")

# $(call fill,TEXT,NAMES) replaces each @NAME@ with that variable's value.
fill = $(if $(2),$(call fill,$(subst @$(firstword $(2))@,$($(firstword $(2))),$(1)),$(call rest,$(2))),$(1))
rest = $(wordlist 2,$(words $(1)),$(1))
FINDERS := $(patsubst pkgconfig/%.in,$(BUILD)/%,$(wildcard pkgconfig/*.in))

.PHONY: $(FINDERS)
$(FINDERS): $(BUILD)/%: pkgconfig/%.in
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path, not '$(PREFIX)'))
	$(file >$@,$(call fill,$(file <$<),LIBDIR_TO_PREFIX VERSION SONAME LIBRARY_LIBS))

# $(call install_into,FOLDER,MODE,FILES)
install_into = mkdir -p '$(DESTDIR)$(1)' && install -m $(2) $(3) '$(DESTDIR)$(1)'

# It leaves nothing in the build folder, where a file of root's would stop the owner's next install.
install: all $(FINDERS) ## install the libraries, headers, package files and driver under PREFIX
	$(call install_into,$(PREFIX)/include/bpt,644,include/bpt/*.h)
	$(call install_into,$(LIBDIR),644,$(STATIC_LIBRARY) $(BUILD)/lib/$(SONAME) $(IMPORT_LIBRARIES))
	$(if $(WINDOWS),,ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/$(notdir $(SHARED_LIBRARY))')
	$(call install_into,$(LIBDIR)/pkgconfig,644,$(filter %.pc,$(FINDERS)))
	$(call install_into,$(LIBDIR)/cmake/bpt,644,$(filter %.cmake,$(FINDERS)))
	rm $(FINDERS)
	$(if $(WHOLE),$(call install_into,$(PREFIX)/bin,755,$(DRIVER)))
	$(if $(filter /usr /usr/local,$(DESTDIR)$(PREFIX)),$(if $(MACOS),,-ldconfig))
