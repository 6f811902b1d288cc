# A project outside this one. It takes the library from TABLETOP_URL if that is set, and else from an installation.
cmake_minimum_required(VERSION 3.21)
project(user CXX)

if(TABLETOP_URL)
  include(FetchContent)
  FetchContent_Declare(tabletop GIT_REPOSITORY "${TABLETOP_URL}" GIT_TAG "${TABLETOP_TAG}")
  FetchContent_MakeAvailable(tabletop)
  foreach(ours dice tests tabletop_runner)
    if(TARGET ${ours})
      message(FATAL_ERROR "the target ${ours} is in the user's way")
    endif()
  endforeach()
else()
  find_package(tabletop 1 REQUIRED)
endif()

add_executable(user main.cpp)
target_link_libraries(user PRIVATE tabletop::common)
