# The packages that only the days use. Loading a shared library takes longer than most questions do, so under
# TABLETOP_STATIC they are linked statically wherever the system has them that way.
include(CheckCXXSourceCompiles)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)

# Makes a target of a library that needs no other.
function(import_library target library header)
  if(TABLETOP_STATIC)
    set(archive lib${library}.a)
  endif()
  find_library(${target}_LIBRARY NAMES ${archive} ${library} REQUIRED)
  find_path(${target}_INCLUDE ${header} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${${target}_LIBRARY}"
                                             INTERFACE_INCLUDE_DIRECTORIES "${${target}_INCLUDE}")
endfunction()

import_library(tabletop_libmd md sha2.h)
import_library(tabletop_pugixml pugixml pugixml.hpp)

# Says whether a program of this one statement links with the options that follow.
function(links_with result header statement)
  set(CMAKE_REQUIRED_LIBRARIES ${ARGN})
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_compiles("#include <${header}>\nint main() { ${statement}; }" ${result})
endfunction()

pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)
list(JOIN LIBEDIT_STATIC_LDFLAGS " " libedit_flags)
set(static_libedit "-Wl,-Bstatic ${libedit_flags} -Wl,-Bdynamic")
if(TABLETOP_STATIC)
  links_with(TABLETOP_HAS_STATIC_LIBEDIT histedit.h "el_init(\"\", stdin, stdout, stderr)" "${static_libedit}")
  links_with(TABLETOP_HAS_STATIC_LIBSTDCXX stdexcept "throw std::logic_error(\"\")" -static-libstdc++ -static-libgcc)
endif()

add_library(tabletop_libedit INTERFACE)
if(TABLETOP_STATIC AND TABLETOP_HAS_STATIC_LIBEDIT)
  target_link_libraries(tabletop_libedit INTERFACE "${static_libedit}")
else()
  target_link_libraries(tabletop_libedit INTERFACE PkgConfig::LIBEDIT)
endif()

add_library(tabletop_static_runtime INTERFACE)
if(TABLETOP_STATIC AND TABLETOP_HAS_STATIC_LIBSTDCXX)
  target_link_options(tabletop_static_runtime INTERFACE -static-libstdc++ -static-libgcc -Wl,--as-needed)
endif()
