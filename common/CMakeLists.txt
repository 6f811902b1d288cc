if(EMSCRIPTEN)
  include(web/Libraries.cmake)
else()
  find_package(fmt REQUIRED)
  find_package(range-v3 REQUIRED)
  find_package(Boost 1.81 CONFIG REQUIRED)
  find_package(TabletopGMP REQUIRED)
  find_package(TabletopUtf8proc REQUIRED)
endif()
include(Sources)

# The public headers, with the packages that they include. The days hold their own copy of fmt, since loading it as a
# shared library takes longer than most questions do.
add_library(tabletop_headers INTERFACE)
set_target_properties(tabletop_headers PROPERTIES EXPORT_NAME headers)
target_compile_features(tabletop_headers INTERFACE cxx_std_20)
target_include_directories(tabletop_headers INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                                      "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(tabletop_headers INTERFACE $<BUILD_INTERFACE:fmt::fmt-header-only> $<INSTALL_INTERFACE:fmt::fmt>
                                                 range-v3::range-v3 Boost::headers tabletop::gmp)
if(PROJECT_IS_TOP_LEVEL)
  add_precompiled_headers(tabletop_precompiled)
endif()

# A static library of the sources in these folders.
function(add_part name)
  add_library(tabletop_${name} STATIC)
  add_unit(tabletop_${name} ${ARGN})
  set_target_properties(tabletop_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(tabletop_${name} PRIVATE .)
  target_link_libraries(tabletop_${name} PUBLIC tabletop_headers)
  if(PROJECT_IS_TOP_LEVEL)
    target_precompile_headers(tabletop_${name} REUSE_FROM tabletop_precompiled)
  endif()
endfunction()

# The library that is installed. Its core has text, exact numbers and distributions.
add_part(core src/budget src/numbers src/text src/dist)
target_link_libraries(tabletop_core PRIVATE tabletop::utf8proc $<$<PLATFORM_ID:Darwin>:iconv>)
add_library(tabletop::core ALIAS tabletop_core)

add_part(common src/markov src/pool)
target_link_libraries(tabletop_common PUBLIC tabletop_core)
add_library(tabletop::common ALIAS tabletop_common)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The rest is for the days only.
if(NOT EMSCRIPTEN)
  include(Dependencies)
endif()

add_part(language language)
target_link_libraries(tabletop_language PUBLIC tabletop_core)

# All that stands between a day and its user.
add_part(cli cli output day)
target_include_directories(tabletop_cli PUBLIC .)
target_link_libraries(tabletop_cli PUBLIC tabletop_core tabletop_static_runtime
                                   PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json tabletop_libedit tabletop_libmd)
target_compile_definitions(tabletop_cli PRIVATE TABLETOP_VERSION="${PROJECT_VERSION}")
