cmake_minimum_required(VERSION 3.21)
project(tabletop VERSION 2.1.0 DESCRIPTION "Exact odds for dice and cards" LANGUAGES CXX)

list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/common/cmake")
include(Settings)
include(Units)
add_subdirectory(common)

# A project that takes this one in with FetchContent gets the library alone.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(Days)
add_day(rps)
add_day(cards)
add_day(dice)
add_day(dirac)
add_day(guard)
add_day(combat)
add_day(crucible)
add_day(pebbles)

tabletop_hot_sources(cards_logic days/cards/poker/boards.cpp days/cards/poker/simulation.cpp
                     days/cards/poker/strength.cpp)
tabletop_hot_sources(rps_logic days/rps/input/bulk.cpp)

find_path(TABLETOP_PUGIXML_INCLUDE pugixml.hpp REQUIRED)
find_library(TABLETOP_PUGIXML pugixml REQUIRED)
target_include_directories(cards_logic SYSTEM PRIVATE "${TABLETOP_PUGIXML_INCLUDE}")
target_link_libraries(cards_logic PRIVATE "${TABLETOP_PUGIXML}")

if(TABLETOP_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)  # so that an install or an archive does not wait for them
endif()
include(Package)
