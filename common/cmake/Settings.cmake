# Flags for our own builds. None of them reaches a project that uses the library.
include(GNUInstallDirs)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(TABLETOP_TESTS "Build the tests" ON)
option(TABLETOP_WERROR "Make warnings errors, as CI does" OFF)
option(TABLETOP_SANITIZE "Build with ASan and UBSan, and with Clang the fuzzers too" OFF)
option(TABLETOP_FUZZ "With the sanitizers, also trace the branches taken, which guides the fuzzers but slows the tests" OFF)
set(TABLETOP_OWN_PRECOMPILED day/day.hpp CACHE STRING "Our own headers among the precompiled ones")
include(CMakeDependentOption)
cmake_dependent_option(TABLETOP_STATIC "Link libstdc++ and the small libraries statically" ON "NOT TABLETOP_SANITIZE" OFF)
if(TABLETOP_STATIC)  # later searches keep what these find
  find_library(TABLETOP_UTF8PROC libutf8proc.a)
  find_library(TABLETOP_MD libmd.a)
  find_library(TABLETOP_PUGIXML libpugixml.a)
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # as the library must be, so that one precompiled header serves all
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${TABLETOP_WERROR}>:-Werror>)

# Most of the code spends its time in GMP and the allocator, where -O2 gains little and takes a third longer to compile.
# It is kept for inner loops and for puzzles. All that we need from -O3 is the vector loops that count a guide.
add_compile_options($<$<CONFIG:Release>:-O1> $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
set(TABLETOP_HOT_OPTIONS $<$<CONFIG:Release>:-O2>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")  # These passes cost some 5% of the first build, and pay only in inner loops.
  foreach(pass tree-pta ipa-modref tree-loop-optimize)
    add_compile_options($<$<CONFIG:Release>:-fno-${pass}>)
    list(APPEND TABLETOP_HOT_OPTIONS $<$<CONFIG:Release>:-f${pass}>)
  endforeach()
endif()
# Without this, GCC will not inline a function of position-independent code into its neighbour.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
# GCC collects its own garbage less often, which saves some 7% of a large unit's time for a fifth more memory.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-expand=400>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  add_compile_options(-Wno-restrict)  # GCC 12 warns falsely about "text" + std::string (its bug 105329)
  add_compile_options(-Wno-stringop-overread)  # and about moving Boost's small_vector
endif()

# A puzzle keeps its assertions and bounds. A trap needs no library at run time, and the runner explains it.
set(TABLETOP_ASSERTIONS -UNDEBUG -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST)
set(TABLETOP_PUZZLE_OPTIONS ${TABLETOP_HOT_OPTIONS} ${TABLETOP_ASSERTIONS})
if(NOT TABLETOP_SANITIZE)
  list(APPEND TABLETOP_PUZZLE_OPTIONS -fsanitize=signed-integer-overflow,bounds,shift-exponent,integer-divide-by-zero
       -fsanitize-undefined-trap-on-error)
endif()

if(TABLETOP_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1 -O1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  if(TABLETOP_FUZZ)  # Tracing comparisons would take a third of the time, and the dictionary has the words.
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  endif()
endif()
