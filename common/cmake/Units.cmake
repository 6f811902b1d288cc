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

# Gives the target the precompiled headers of the standard library, GMP, fmt and what every day includes.
function(tabletop_precompile target)
  if(TARGET tabletop_precompiled)
    target_precompile_headers(${target} REUSE_FROM tabletop_precompiled)
  endif()
endfunction()

# For large code that spends its time in GMP and the allocator, where the optimiser can do little. At -O1 it compiles in
# three quarters of the time. GCC can crash on headers precompiled at another level, so this code has a set of its own.
function(tabletop_optimise_lightly)
  if(TARGET tabletop_precompiled_lightly)
    foreach(target IN LISTS ARGN)
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
      target_precompile_headers(${target} REUSE_FROM tabletop_precompiled_lightly)
    endforeach()
  endif()
endfunction()
