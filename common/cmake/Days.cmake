# add_day(NAME [UNCHECKED] [LINKS LIBRARY...])
#
# Makes the executable NAME from all the sources in days/NAME. It links the command line and tabletop::common, or the
# libraries after LINKS in place of the latter.
#
# A day stops at a failed assertion, an index out of range or a signed overflow, unless it is UNCHECKED.
#
# If it has a main.cpp, its other sources make the library NAME_logic, so that tests can link them too.
# The target NAME_debug is the same day with sanitizers and debug information.
add_custom_target(tabletop_days)  # with the library, so that an install can follow
add_dependencies(tabletop_days tabletop_common)
add_precompiled_headers(tabletop_precompiled_checked ${TABLETOP_CHECKS})

function(add_day name)
  cmake_parse_arguments(PARSE_ARGV 1 day UNCHECKED "" LINKS)
  if(NOT day_LINKS)
    set(day_LINKS tabletop::common)
  endif()
  set(top "${PROJECT_SOURCE_DIR}/days/${name}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${top}/*.cpp")
  if(NOT sources)
    message(FATAL_ERROR " days/${name} has no sources; if that day is gone, remove add_day(${name}) from CMakeLists.txt")
  endif()
  file(GLOB_RECURSE main CONFIGURE_DEPENDS "${top}/main.cpp")

  add_executable(${name} ${main})
  set(targets ${name})
  if(main)
    add_library(${name}_logic STATIC)
    target_link_libraries(${name} PRIVATE ${name}_logic)
    list(PREPEND targets ${name}_logic)
  endif()
  list(GET targets 0 logic)
  add_day_sources(${logic} "${top}" ${main})
  target_include_directories(${logic} PUBLIC "${PROJECT_SOURCE_DIR}/days")
  target_link_libraries(${logic} PUBLIC ${day_LINKS} tabletop_cli)

  foreach(target IN LISTS targets)
    if(day_UNCHECKED)
      target_precompile_headers(${target} REUSE_FROM tabletop_precompiled)
    else()
      target_compile_options(${target} PRIVATE ${TABLETOP_CHECKS})
      target_precompile_headers(${target} REUSE_FROM tabletop_precompiled_checked)
    endif()
  endforeach()

  add_debug_day(${name} "${top}" ${day_LINKS})
  add_dependencies(tabletop_days ${name})
  install(TARGETS ${name})
  set_property(GLOBAL APPEND PROPERTY TABLETOP_DAYS ${name})
endfunction()

# All but those that follow the folder. Files at the top are compiled one by one, so that an edit to the puzzle rebuilds
# nothing else. Each folder below is one unit.
function(add_day_sources target top)
  file(GLOB entries CONFIGURE_DEPENDS "${top}/*")
  foreach(entry IN LISTS entries)
    if(IS_DIRECTORY "${entry}")
      add_unit(${target} "${entry}")
    elseif(entry MATCHES "\\.cpp$")
      target_sources(${target} PRIVATE "${entry}")
    endif()
  endforeach()
  get_target_property(sources ${target} SOURCES)
  list(REMOVE_ITEM sources ${ARGN})
  set_property(TARGET ${target} PROPERTY SOURCES ${sources})
endfunction()

# Only the day's own files are compiled again, so it takes seconds.
function(add_debug_day name top)
  add_executable(${name}_debug EXCLUDE_FROM_ALL)
  add_day_sources(${name}_debug "${top}")
  set_target_properties(${name}_debug PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${name}_debug PRIVATE "${PROJECT_SOURCE_DIR}/days")
  target_link_libraries(${name}_debug PRIVATE ${ARGN} tabletop_cli)
  target_compile_options(${name}_debug PRIVATE -O0 -g ${TABLETOP_ASSERTIONS} ${TABLETOP_SANITIZERS})
  target_link_options(${name}_debug PRIVATE ${TABLETOP_SANITIZERS})
endfunction()
