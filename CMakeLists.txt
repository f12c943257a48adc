# The library alone, for add_subdirectory() and FetchContent: link to bpt::bpt or bpt::static.
# The Makefile builds the same sources with the same flags, and everything else.
cmake_minimum_required(VERSION 3.21)

file(READ include/bpt/base.h base_header)
string(REGEX MATCH "BPT_VERSION \"([0-9.]+)\"" _ "${base_header}")
project(bpt VERSION ${CMAKE_MATCH_1} LANGUAGES C)
string(REGEX MATCH "BPT_ABI_VERSION ([0-9]+)" _ "${base_header}")
set(abi ${CMAKE_MATCH_1})

option(BPT_JSON "Configs and reports as JSON, which need cJSON" ON)
option(BPT_PLAYER "The player" ON)
option(BPT_RENDER "The software renderer and its shaders" ON)

if(MSVC)
  message(FATAL_ERROR "libbpt needs gcc's or clang's vector extensions and options. Build it with "
                      "clang or MinGW; an MSVC program links to the DLL through bpt.lib.")
endif()

# ---- Sources

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} lib/*.c)
foreach(module json player render)
  string(TOUPPER BPT_${module} switch)
  if(NOT ${switch})
    list(FILTER sources EXCLUDE REGEX "^lib/${module}/")
  endif()
endforeach()
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "_kernel\\.c$")

# ---- Flags

file(STRINGS lib/flags.mk settings REGEX "^[A-Z0-9_]+ := ")
foreach(setting IN LISTS settings)
  string(REGEX MATCH "^([^ ]+) := (.*)" _ "${setting}")
  separate_arguments(${CMAKE_MATCH_1} UNIX_COMMAND "${CMAKE_MATCH_2}")
endforeach()

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" BPT_X86)

set(flags ${LANGUAGE} ${EXACT})
if(BPT_X86)
  list(APPEND flags ${EXACT_ON_X86})
endif()
if(EMSCRIPTEN)
  list(APPEND flags ${ON_WASM})
elseif(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  list(APPEND flags ${ON_WINDOWS_GCC})
endif()
# A host that names no build type would otherwise get a library many times slower.
list(PREPEND flags $<$<CONFIG:>:-O2>)

# ---- Dependencies

find_path(BPT_XXHASH_INCLUDE_DIR xxhash.h DOC "The folder that holds xxhash.h" REQUIRED)
set(includes lib ${BPT_XXHASH_INCLUDE_DIR})
set(libraries)
if(BPT_JSON)
  find_path(BPT_CJSON_INCLUDE_DIR cjson/cJSON.h)
  find_library(BPT_CJSON_LIBRARY cjson)
  if(NOT BPT_CJSON_INCLUDE_DIR OR NOT BPT_CJSON_LIBRARY)
    message(FATAL_ERROR "libbpt did not find cJSON. Install it, or set BPT_JSON to OFF.")
  endif()
  list(APPEND includes ${BPT_CJSON_INCLUDE_DIR})
  list(APPEND libraries ${BPT_CJSON_LIBRARY})
endif()
if(NOT WIN32 AND NOT EMSCRIPTEN)
  list(APPEND libraries -lm -pthread)
endif()

# ---- Targets

function(bpt_add_library target type)
  cmake_parse_arguments(PARSE_ARGV 2 its "" "" "SOURCES;FLAGS")
  add_library(${target} ${type} ${its_SOURCES})
  target_include_directories(${target} PUBLIC include PRIVATE ${includes})
  target_compile_options(${target} PRIVATE ${flags} ${its_FLAGS})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
    INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
  # In a host's tree, only the library that it links to is built.
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

if(BPT_X86)
  foreach(lanes 8 16)
    bpt_add_library(bpt_kernels_${lanes} OBJECT SOURCES ${kernels} FLAGS ${AT_${lanes}_LANES})
    list(APPEND sources $<TARGET_OBJECTS:bpt_kernels_${lanes}>)
  endforeach()
endif()

bpt_add_library(bpt_static STATIC SOURCES ${sources})
target_link_libraries(bpt_static PRIVATE ${libraries})
set_target_properties(bpt_static PROPERTIES OUTPUT_NAME bpt PREFIX lib SUFFIX .a)
add_library(bpt::static ALIAS bpt_static)

if(EMSCRIPTEN)
  add_library(bpt::bpt ALIAS bpt_static)
  return()
endif()

bpt_add_library(bpt SHARED SOURCES ${sources})
target_link_libraries(bpt PRIVATE ${libraries})
target_compile_definitions(bpt INTERFACE BPT_IMPORTS)
set_target_properties(bpt PROPERTIES DEFINE_SYMBOL BPT_EXPORTS SOVERSION ${abi})
if(WIN32)
  set_target_properties(bpt PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
endif()
add_library(bpt::bpt ALIAS bpt)
