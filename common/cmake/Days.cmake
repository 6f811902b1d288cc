# add_day(NAME [FOLDERS folder...] [USES part...])
#
# Makes the executable NAME from days/NAME/*.cpp and from the FOLDERS below it. Files at the top are compiled one by one,
# so that an edit to the puzzle rebuilds nothing else. All but a main.cpp make the library NAME_logic, so a day that has
# one can have tests of its own. USES names the parts of common/CMakeLists.txt that the day needs, if not all.
function(add_day name)
  cmake_parse_arguments(PARSE_ARGV 1 day "" "" "FOLDERS;USES")
  set(top "${PROJECT_SOURCE_DIR}/days/${name}")
  list(TRANSFORM day_FOLDERS REPLACE ".+" "${top}/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS "${top}/*.cpp")
  file(GLOB machinery CONFIGURE_DEPENDS "${top}/main.cpp" ${day_FOLDERS})
  set(main ${machinery})
  list(FILTER main INCLUDE REGEX "/main\\.cpp$")
  list(REMOVE_ITEM sources ${main})
  list(REMOVE_ITEM machinery ${main})

  if(main)
    add_library(${name}_logic STATIC ${sources})
  else()
    add_library(${name}_logic OBJECT ${sources})
  endif()
  target_link_libraries(${name}_logic PUBLIC tabletop_headers)
  target_include_directories(${name}_logic PUBLIC "${PROJECT_SOURCE_DIR}/days")
  if(machinery)
    tabletop_unit(${name}_logic machinery ${machinery})
  endif()
  tabletop_precompile(${name}_logic)

  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE ${name}_logic)
  if(main)
    tabletop_precompile(${name})
    target_compile_options(${name} PRIVATE -fPIC)  # as the precompiled headers are; a program gets -fPIE otherwise
  endif()
  tabletop_link(${name} ${day_USES})
  install(TARGETS ${name})
  set_property(GLOBAL APPEND PROPERTY TABLETOP_DAYS ${name})
endfunction()

# Links an executable with the runner and these parts, or else with all of them.
function(tabletop_link target)
  set(parts ${ARGN})
  if(NOT parts)
    set(parts core fast pool chain endless odds)
  endif()
  list(TRANSFORM parts PREPEND tabletop_)
  # The plumbing comes last, so that the linker prefers the optimised copy of any template that it shares.
  target_link_libraries(${target} PRIVATE ${parts} tabletop_runner tabletop_precompiled_lightly tabletop_plumbing
                                          tabletop_fast_start)
endfunction()
