cmake_minimum_required(VERSION 3.21)
project(tabletop VERSION 2.1.0 DESCRIPTION "Exact odds for dice and cards" LANGUAGES CXX)

list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/common/cmake")
include(Settings)
add_subdirectory(common)

# A project that takes this one in with FetchContent gets the library alone.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(Days)
add_day(rps UNCHECKED LINKS tabletop::core)
add_day(cards UNCHECKED LINKS tabletop_language tabletop::common tabletop_pugixml)
add_day(dice UNCHECKED LINKS tabletop_language tabletop::common)
add_day(dirac)
add_day(guard)
add_day(combat)
add_day(crucible)
add_day(pebbles)

if(TABLETOP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NOT EMSCRIPTEN)
  include(Package)
endif()
