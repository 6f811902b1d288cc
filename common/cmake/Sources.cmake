# Unity builds and precompiled headers. Most of a file's compile time goes on the headers and templates that it shares
# with its neighbours, so these are compiled once for each unit or once for all.
option(TABLETOP_UNITY "Compile neighbouring files together" ON)

# Adds the sources in and below these folders as one unit. Private names within a unit must differ.
function(add_unit target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  cmake_path(GET ARGV1 FILENAME unit)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP "${unit}")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TABLETOP_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# A target for REUSE_FROM. Whatever reuses it must be compiled with the same options, which follow the name.
function(add_precompiled_headers target)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")  # CMake precompiles only for a target that has a source
  add_library(${target} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  target_compile_options(${target} PRIVATE ${ARGN})
  target_link_libraries(${target} PRIVATE tabletop_headers)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <chrono> <deque> <filesystem> <map> <random> <ranges> <set> <span> <tabletop/dist.hpp>
    <range/v3/range/conversion.hpp> <range/v3/view/map.hpp> <range/v3/view/transform.hpp>)
endfunction()
