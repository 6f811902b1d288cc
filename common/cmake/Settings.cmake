# Flags for our own builds. None of them reaches a project that uses the library.
include(GNUInstallDirs)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(TABLETOP_TESTS "Build the tests" ON)
option(TABLETOP_WERROR "Make warnings errors, as CI does" OFF)
option(TABLETOP_SANITIZE "Build with ASan and UBSan, and with Clang the fuzzers too" OFF)
option(TABLETOP_FUZZ "With the sanitizers, also trace the branches taken, which guides the fuzzers but slows the tests" OFF)
include(CMakeDependentOption)
cmake_dependent_option(TABLETOP_STATIC "Link libstdc++ and the small libraries statically" ON "NOT TABLETOP_SANITIZE" OFF)
if(TABLETOP_STATIC)
  find_library(TABLETOP_UTF8PROC libutf8proc.a)  # FindTabletopUtf8proc keeps what this finds
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # a static library need not wait for those that it links

add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${TABLETOP_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  add_compile_options(-Wno-restrict)  # GCC 12 warns falsely about "text" + std::string (its bug 105329)
  add_compile_options(-Wno-stringop-overread)  # and about moving Boost's small_vector
endif()

# The library must be position-independent, and one precompiled header serves only code with the same options. Without
# the second of these, GCC will not inline a function of such code into its neighbour.
add_compile_options(-fPIC $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
add_compile_options(-fopenmp-simd)  # for loops that are marked `omp simd`; it needs no library, and starts no threads
add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)  # a sanitized loop cannot be vectorised

set(TABLETOP_SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
set(TABLETOP_ASSERTIONS -UNDEBUG -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST)
set(TABLETOP_CHECKS ${TABLETOP_ASSERTIONS})  # of a day that is not UNCHECKED
if(TABLETOP_SANITIZE)
  add_compile_options(${TABLETOP_SANITIZERS} -fno-omit-frame-pointer -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(${TABLETOP_SANITIZERS})
  if(TABLETOP_FUZZ)  # Tracing comparisons would take a third of the time, and the dictionary has the words.
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  endif()
else()  # A trap needs no library at run time, and the command line explains it.
  list(APPEND TABLETOP_CHECKS -fsanitize=signed-integer-overflow,bounds,shift-exponent,integer-divide-by-zero
       -fsanitize-undefined-trap-on-error)
endif()
