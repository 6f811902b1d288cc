# add_day(NAME) makes the library NAME_logic from days/NAME/*.cpp, and the executable NAME from its main.cpp.
function(add_day name)
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/days/${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name}_logic STATIC ${sources})
  target_link_libraries(${name}_logic PUBLIC tabletop_runner)
  target_include_directories(${name}_logic INTERFACE "${PROJECT_SOURCE_DIR}/days")

  add_executable(${name} "${PROJECT_SOURCE_DIR}/days/${name}/main.cpp")
  target_link_libraries(${name} PRIVATE ${name}_logic tabletop_fast_start)
  install(TARGETS ${name})
  set_property(GLOBAL APPEND PROPERTY TABLETOP_DAYS ${name})
endfunction()
