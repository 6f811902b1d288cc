find_package(fmt REQUIRED)
find_package(range-v3 REQUIRED)
find_package(TabletopGMP REQUIRED)
find_package(TabletopUtf8proc REQUIRED)
set(public_packages fmt::fmt range-v3::range-v3 tabletop::gmp)

# The code is built in parts, so that a day builds only those that it uses.
function(tabletop_part name)
  add_library(tabletop_${name} OBJECT)
  tabletop_unit(tabletop_${name} ${name} ${ARGN})
  set_target_properties(tabletop_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(tabletop_${name} PUBLIC tabletop_headers)
  tabletop_precompile(tabletop_${name})
endfunction()

add_library(tabletop_headers INTERFACE)
target_compile_features(tabletop_headers INTERFACE cxx_std_20)
target_include_directories(tabletop_headers INTERFACE include .)
target_link_libraries(tabletop_headers INTERFACE ${public_packages})

if(PROJECT_IS_TOP_LEVEL)
  # CMake precompiles headers only for a target that has a source file.
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(tabletop_precompiled OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  add_library(tabletop_precompiled_lightly OBJECT cmake/fmt_once.cpp)
  target_compile_options(tabletop_precompiled_lightly PRIVATE $<$<CONFIG:Release>:-O1>)
  foreach(target tabletop_precompiled tabletop_precompiled_lightly)
    target_link_libraries(${target} PUBLIC tabletop_headers)
    target_precompile_headers(${target} PRIVATE <fmt/format.h> <gmpxx.h> <algorithm> <chrono> <map> <ranges> <set> <span>
                                                day/day.hpp)
  endforeach()
  target_precompile_headers(tabletop_precompiled_lightly PRIVATE <deque> <filesystem> <random>)
endif()

tabletop_part(core src/limits/*.cpp src/text/*.cpp src/dist/chart.cpp src/dist/rational.cpp)
target_link_libraries(tabletop_core PRIVATE tabletop::utf8proc)
tabletop_part(fast src/fast/*.cpp src/dist/dice.cpp src/dist/number_set.cpp)
tabletop_part(pool src/pool/*.cpp src/dist/tuples.cpp)
tabletop_part(chain src/chain/*.cpp)
tabletop_part(endless src/endless/*.cpp)
tabletop_optimise_lightly(tabletop_pool tabletop_endless)

# The library, as it is installed.
add_library(tabletop_common STATIC $<TARGET_OBJECTS:tabletop_core> $<TARGET_OBJECTS:tabletop_fast>
                                   $<TARGET_OBJECTS:tabletop_pool> $<TARGET_OBJECTS:tabletop_chain>
                                   $<TARGET_OBJECTS:tabletop_endless>)
add_library(tabletop::common ALIAS tabletop_common)
set_target_properties(tabletop_common PROPERTIES EXPORT_NAME common)
target_compile_features(tabletop_common PUBLIC cxx_std_20)
target_include_directories(tabletop_common PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                                  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(tabletop_common PUBLIC ${public_packages} PRIVATE tabletop::utf8proc)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The rest is for the days only, and is not installed.
tabletop_part(runner day/*.cpp show/figures.cpp show/json.cpp show/terminal.cpp runner/console.cpp runner/example.cpp
              runner/files.cpp runner/output.cpp runner/redacted.cpp runner/run.cpp runner/verdicts.cpp)
tabletop_part(odds show/csv.cpp show/panels.cpp show/plot.cpp show/sheet.cpp show/side_by_side.cpp show/tables.cpp
              runner/completion.cpp runner/editor.cpp runner/odds_tools.cpp runner/prompt.cpp)
tabletop_optimise_lightly(tabletop_runner tabletop_odds)
find_path(TABLETOP_MD_INCLUDE sha2.h REQUIRED)
find_library(TABLETOP_MD md REQUIRED)
target_include_directories(tabletop_headers SYSTEM INTERFACE "${TABLETOP_MD_INCLUDE}")
target_link_libraries(tabletop_runner PRIVATE "${TABLETOP_MD}")

# These two files are little but a large header-only package each, and little time is spent in them.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
add_library(tabletop_plumbing STATIC runner/arguments.cpp show/json_string.cpp)
target_compile_definitions(tabletop_plumbing PRIVATE TABLETOP_VERSION="${PROJECT_VERSION}")
tabletop_optimise_lightly(tabletop_plumbing)
target_compile_options(tabletop_plumbing PRIVATE -Og)
target_link_libraries(tabletop_plumbing PRIVATE tabletop_headers CLI11::CLI11 nlohmann_json::nlohmann_json)

include(Linking)
