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

# For inner loops, which are worth the optimiser's full effort. The precompiled headers are for the usual level.
function(tabletop_hot_sources)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${TABLETOP_HOT_OPTIONS}" SKIP_PRECOMPILE_HEADERS ON)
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
