# add_day(NAME [UNCHECKED])
#
# Makes the executable NAME from all the sources in days/NAME. Files at the top are compiled one by one, so that an edit to
# the puzzle rebuilds nothing else. All but a main.cpp make the library NAME_logic, so a day that has one can have tests of
# its own.
#
# A day with no folders below it stops at a failed assertion, an index out of range or a signed overflow, unless it is
# UNCHECKED. The target NAME_debug is the same day with sanitizers and debug information.
function(add_day name)
  set(top "${PROJECT_SOURCE_DIR}/days/${name}")
  file(GLOB sources CONFIGURE_DEPENDS "${top}/*.cpp")
  file(GLOB_RECURSE machinery CONFIGURE_DEPENDS "${top}/*.cpp")
  set(main ${machinery})
  list(FILTER main INCLUDE REGEX "/main\\.cpp$")
  list(REMOVE_ITEM machinery ${main} ${sources})
  list(REMOVE_ITEM sources ${main})

  add_executable(${name} ${main})
  if(main)
    add_library(${name}_logic STATIC ${sources})
  else()
    add_library(${name}_logic OBJECT ${sources})
  endif()
  target_link_libraries(${name}_logic PUBLIC tabletop_headers)
  target_include_directories(${name}_logic PUBLIC "${PROJECT_SOURCE_DIR}/days")
  target_link_libraries(${name} PRIVATE ${name}_logic)
  foreach(target ${name} ${name}_logic)
    target_compile_options(${target} PRIVATE -fPIC)  # as the precompiled headers are; a program gets -fPIE otherwise
    if(machinery)
      tabletop_precompile(${target})
    elseif("UNCHECKED" IN_LIST ARGN)
      target_compile_options(${target} PRIVATE ${TABLETOP_HOT_OPTIONS})
    elseif(main OR NOT target STREQUAL name)
      target_compile_options(${target} PRIVATE ${TABLETOP_PUZZLE_OPTIONS})
      target_precompile_headers(${target} REUSE_FROM tabletop_precompiled_for_puzzles)
    endif()
  endforeach()
  if(machinery)
    tabletop_unit(${name}_logic machinery ${machinery})
  endif()

  tabletop_parts_used(parts "${top}")
  tabletop_link(${name} ${parts})
  install(TARGETS ${name})
  add_debug_day(${name} ${main} ${sources} ${machinery})
  tabletop_link(${name}_debug ${parts})
  set_property(GLOBAL APPEND PROPERTY TABLETOP_DAYS ${name})
endfunction()

# Only the day's own files are compiled again, so it takes seconds.
function(add_debug_day name)
  add_executable(${name}_debug EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name}_debug PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${name}_debug PRIVATE $<TARGET_PROPERTY:${name}_logic,INCLUDE_DIRECTORIES>)
  target_link_libraries(${name}_debug PRIVATE $<TARGET_PROPERTY:${name}_logic,LINK_LIBRARIES>)
  target_compile_options(${name}_debug PRIVATE -O0 -g ${TABLETOP_ASSERTIONS} -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(${name}_debug PRIVATE -fsanitize=address,undefined)
endfunction()

# A day builds only what its sources mention. `./run` looks again when their includes change.
function(tabletop_parts_used result folder)
  file(GLOB_RECURSE files "${folder}/*.[ch]pp")
  set(parts basics)
  foreach(file IN LISTS files)
    file(READ "${file}" text)
    if(text MATCHES "tabletop/(dice|pool|rules|endless|play|bag|deal|tuples|shortcuts)")
      list(APPEND parts kernels odds)
    endif()
    if(text MATCHES "odds_tools")
      list(APPEND parts odds_runner)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES parts)
  set(${result} ${parts} PARENT_SCOPE)
endfunction()

# Links an executable with the runner and these parts, or else with all of them.
function(tabletop_link target)
  set(parts ${ARGN})
  if(NOT parts)
    set(parts basics kernels odds odds_runner)
  endif()
  list(TRANSFORM parts PREPEND tabletop_)
  # The plumbing comes last, so that the linker prefers the optimised copy of any template that it shares.
  target_link_libraries(${target} PRIVATE ${parts} tabletop_runner tabletop_precompiled tabletop_plumbing
                                          tabletop_fast_start)
endfunction()
