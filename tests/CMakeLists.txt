find_package(Catch2 REQUIRED)
include(Catch)
get_property(days GLOBAL PROPERTY TABLETOP_DAYS)
set(suite_days rps cards dice)  # no other day is linked into the suite, so none can stop it from building
list(TRANSFORM suite_days APPEND _logic OUTPUT_VARIABLE day_libraries)

add_library(tabletop_test_support STATIC)
add_unit(tabletop_test_support support)
set_source_files_properties(support/offers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # the fuzzers have no Catch2
target_include_directories(tabletop_test_support PUBLIC .)
target_link_libraries(tabletop_test_support PUBLIC ${day_libraries} Catch2::Catch2)
target_compile_definitions(tabletop_test_support PUBLIC TABLETOP_SOURCE="${PROJECT_SOURCE_DIR}"
                                                        TABLETOP_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_custom_target(suite)  # all that the tests run
add_dependencies(suite ${days})

function(tabletop_catch target)
  add_dependencies(suite ${target})
  target_link_libraries(${target} PRIVATE tabletop_test_support Catch2::Catch2WithMain)
  catch_discover_tests(${target} PROPERTIES TIMEOUT 900)
endfunction()

add_executable(tests docs.cpp layers.cpp)
file(GLOB folders CONFIGURE_DEPENDS common/*)
list(TRANSFORM suite_days PREPEND days/ OUTPUT_VARIABLE day_folders)
foreach(folder IN LISTS folders day_folders)
  add_unit(tests "${folder}")
endforeach()
tabletop_catch(tests)
add_executable(tabletop_manual package/main.cpp)
target_link_libraries(tabletop_manual PRIVATE tabletop::common)
add_dependencies(tests ${suite_days} tabletop_manual)

foreach(day IN LISTS days)
  add_test(NAME "${day}: the examples" COMMAND ${day} --example)
  set_tests_properties("${day}: the examples" PROPERTIES TIMEOUT 900)

  # Git ignores a personal input, so a clone may have its answers without it.
  file(GLOB_RECURSE records CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/inputs/${day}/*.answers")
  foreach(record IN LISTS records)
    cmake_path(REPLACE_EXTENSION record LAST_ONLY .txt OUTPUT_VARIABLE input)
    if(input MATCHES "/input\\.txt$" AND NOT EXISTS "${input}" AND EXISTS "${PROJECT_SOURCE_DIR}/inputs/${day}/input")
      cmake_path(REMOVE_EXTENSION input)  # as a browser saves it
    endif()
    cmake_path(RELATIVE_PATH input BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/inputs/${day}" OUTPUT_VARIABLE name)
    add_test(NAME "${day}: the recorded answers for ${name}"
             COMMAND sh -c [[test -e "$1" -o "$(basename "$1" .txt)" != input || exit 77 && exec "$0" "$1" --check]] $<TARGET_FILE:${day}> "${input}")
    set_tests_properties("${day}: the recorded answers for ${name}" PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  endforeach()

  file(GLOB sources CONFIGURE_DEPENDS days/${day}.cpp days/${day}/*.cpp)
  if(sources AND TARGET ${day}_logic AND NOT day IN_LIST suite_days)
    add_executable(tabletop_tests_${day} ${sources})
    target_link_libraries(tabletop_tests_${day} PRIVATE ${day}_logic)
    tabletop_catch(tabletop_tests_${day})
  endif()
endforeach()

add_executable(bench)
add_unit(bench bench)
set_source_files_properties(bench/flint.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # FLINT's macros must not spread
target_link_libraries(bench PRIVATE tabletop_test_support Catch2::Catch2WithMain)
add_dependencies(bench ${suite_days})
find_library(TABLETOP_FLINT flint)
find_path(TABLETOP_FLINT_INCLUDE flint/fmpz_poly.h)
if(TABLETOP_FLINT AND TABLETOP_FLINT_INCLUDE)
  target_link_libraries(bench PRIVATE "${TABLETOP_FLINT}")
  target_include_directories(bench SYSTEM PRIVATE "${TABLETOP_FLINT_INCLUDE}")
  target_compile_definitions(bench PRIVATE TABLETOP_FLINT)
endif()

# Without libFuzzer the targets are still declared, so that clang-tidy knows how to read them.
add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(TABLETOP_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_executable(fuzz_${name} "${source}")
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL "${source}")
  endif()
  target_link_libraries(fuzz_${name} PRIVATE tabletop_test_support)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
