find_package(fmt REQUIRED)
find_package(range-v3 REQUIRED)
find_package(TabletopGMP REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(tabletop_common STATIC ${sources})
add_library(tabletop::common ALIAS tabletop_common)
set_target_properties(tabletop_common PROPERTIES EXPORT_NAME common POSITION_INDEPENDENT_CODE ON)
target_compile_features(tabletop_common PUBLIC cxx_std_20)
target_include_directories(tabletop_common PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                                  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(tabletop_common PUBLIC fmt::fmt-header-only range-v3::range-v3 tabletop::gmp)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The runner and its output formats are for the days only, and are not installed.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS runner/*.cpp show/*.cpp)
add_library(tabletop_runner STATIC ${sources})
target_include_directories(tabletop_runner PUBLIC .)
target_compile_definitions(tabletop_runner PRIVATE TABLETOP_VERSION="${PROJECT_VERSION}")
target_link_libraries(tabletop_runner PUBLIC tabletop::common PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

include(Linking)
