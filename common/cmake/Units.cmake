# Most of a file's compile time goes on the headers and templates that it shares with its neighbours. So neighbours are
# compiled together, as one unit, and the usual headers only once. Private names within a unit must differ.
option(TABLETOP_UNITS "Compile neighbouring files together" ON)

# Adds the files that match the patterns to the target, as one unit.
function(tabletop_unit target unit)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TABLETOP_UNITS} UNITY_BUILD_MODE GROUP)
endfunction()

# Inner loops are worth the optimiser's full effort. A unit has its target's options, so they get a target of their own.
# It goes without the precompiled headers, which are for the usual level.
function(tabletop_hot_unit name)
  add_library(${name} OBJECT)
  tabletop_unit(${name} ${name} ${ARGN})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(${name} PRIVATE tabletop_headers)
  target_compile_options(${name} PRIVATE ${TABLETOP_HOT_OPTIONS})
endfunction()

# Makes such a unit of some of the target's files.
function(tabletop_hot_sources target)
  file(GLOB hot ${ARGN})
  tabletop_hot_unit(tabletop_${target}_hot ${hot})
  target_include_directories(tabletop_${target}_hot PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  get_target_property(sources ${target} SOURCES)
  list(REMOVE_ITEM sources ${hot})
  set_property(TARGET ${target} PROPERTY SOURCES ${sources} $<TARGET_OBJECTS:tabletop_${target}_hot>)
endfunction()

# Gives the target the precompiled headers of the standard library, GMP, fmt and what every day includes.
function(tabletop_precompile target)
  if(TARGET tabletop_precompiled)
    target_precompile_headers(${target} REUSE_FROM tabletop_precompiled)
  endif()
endfunction()

function(tabletop_part name)
  add_library(tabletop_${name} OBJECT)
  tabletop_unit(tabletop_${name} ${name} ${ARGN})
  set_target_properties(tabletop_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(tabletop_${name} PUBLIC tabletop_headers)
  tabletop_precompile(tabletop_${name})
endfunction()
