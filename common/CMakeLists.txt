find_package(fmt REQUIRED)
find_package(range-v3 REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(TabletopGMP REQUIRED)
find_package(TabletopUtf8proc REQUIRED)
set(public_packages fmt::fmt range-v3::range-v3 Boost::headers tabletop::gmp)

add_library(tabletop_headers INTERFACE)
target_compile_features(tabletop_headers INTERFACE cxx_std_20)
target_include_directories(tabletop_headers INTERFACE include .)
target_link_libraries(tabletop_headers INTERFACE ${public_packages})

if(PROJECT_IS_TOP_LEVEL)
  # CMake precompiles headers only for a target that has a source file, and GCC only for one level of optimisation.
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(tabletop_precompiled OBJECT cmake/fmt_once.cpp)
  add_library(tabletop_precompiled_for_puzzles OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  target_compile_options(tabletop_precompiled_for_puzzles PRIVATE ${TABLETOP_PUZZLE_OPTIONS})
  foreach(target tabletop_precompiled tabletop_precompiled_for_puzzles)
    target_link_libraries(${target} PUBLIC tabletop_headers)
    target_precompile_headers(${target} PRIVATE <fmt/format.h> <gmpxx.h> <algorithm> <map> <ranges> <set> <span>
                                                ${TABLETOP_OWN_PRECOMPILED})
  endforeach()
  target_precompile_headers(tabletop_precompiled PRIVATE <chrono> <deque> <filesystem> <random>
                            <range/v3/range/conversion.hpp> <range/v3/view/map.hpp> <range/v3/view/transform.hpp>)
endif()

# Both the library and the runner come in two parts: what every day needs, and what only days about odds do.
tabletop_part(basics src/budget/*.cpp src/text/*.cpp src/numbers/*.cpp src/dist/chart.cpp)
target_link_libraries(tabletop_basics PRIVATE tabletop::utf8proc $<$<PLATFORM_ID:Darwin>:iconv>)
tabletop_part(odds src/pool/*.cpp src/dist/dice.cpp src/dist/tuples.cpp)
tabletop_hot_unit(tabletop_kernels src/dist/comparisons.cpp src/dist/polynomial.cpp src/dist/sums.cpp src/markov/*.cpp)

# The library, as it is installed.
add_library(tabletop_common STATIC $<TARGET_OBJECTS:tabletop_basics> $<TARGET_OBJECTS:tabletop_odds>
                                   $<TARGET_OBJECTS:tabletop_kernels>)
add_library(tabletop::common ALIAS tabletop_common)
set_target_properties(tabletop_common PROPERTIES EXPORT_NAME common)
target_compile_features(tabletop_common PUBLIC cxx_std_20)
target_include_directories(tabletop_common PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                                  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(tabletop_common PUBLIC ${public_packages} PRIVATE tabletop::utf8proc
                                                        $<$<PLATFORM_ID:Darwin>:iconv>)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The rest is for the days only, and is not installed.
tabletop_part(runner day/*.cpp language/*.cpp output/number_text.cpp output/json.cpp output/sheet.cpp output/terminal.cpp
              cli/console.cpp cli/example.cpp
              cli/files.cpp cli/answer_stream.cpp cli/redacted.cpp cli/run.cpp cli/verdicts.cpp)
tabletop_part(odds_runner output/csv.cpp output/panels.cpp output/plot.cpp output/side_by_side.cpp output/tables.cpp
              cli/completion.cpp cli/editor.cpp cli/odds_tools.cpp cli/prompt.cpp)
find_path(TABLETOP_MD_INCLUDE sha2.h REQUIRED)
find_library(TABLETOP_MD md REQUIRED)
target_include_directories(tabletop_headers SYSTEM INTERFACE "${TABLETOP_MD_INCLUDE}")
target_link_libraries(tabletop_runner PRIVATE "${TABLETOP_MD}")

# These two files are little but a large header-only package each, and little time is spent in them.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
add_library(tabletop_plumbing STATIC cli/arguments.cpp output/json_string.cpp)
target_compile_definitions(tabletop_plumbing PRIVATE TABLETOP_VERSION="${PROJECT_VERSION}")
tabletop_precompile(tabletop_plumbing)
target_compile_options(tabletop_plumbing PRIVATE -Og)
target_link_libraries(tabletop_plumbing PRIVATE tabletop_headers CLI11::CLI11 nlohmann_json::nlohmann_json)

include(Linking)
