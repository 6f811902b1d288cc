# GMP with its C++ classes, as tabletop::gmp. GMP has no CMake package, and pkg-config only gives hints here so that a
# user of the installed library does not need it.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(TABLETOP_PC_GMP QUIET gmpxx)
endif()
find_path(TABLETOP_GMP_INCLUDE gmpxx.h HINTS ${TABLETOP_PC_GMP_INCLUDE_DIRS})
find_library(TABLETOP_GMPXX gmpxx HINTS ${TABLETOP_PC_GMP_LIBRARY_DIRS})
find_library(TABLETOP_GMP gmp HINTS ${TABLETOP_PC_GMP_LIBRARY_DIRS})

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(TabletopGMP REQUIRED_VARS TABLETOP_GMP TABLETOP_GMPXX TABLETOP_GMP_INCLUDE
                                  REASON_FAILURE_MESSAGE "Install GMP with its C++ classes (Debian: libgmp-dev).")
if(TabletopGMP_FOUND AND NOT TARGET tabletop::gmp)
  add_library(tabletop::gmp INTERFACE IMPORTED)
  target_include_directories(tabletop::gmp INTERFACE "${TABLETOP_GMP_INCLUDE}")
  target_link_libraries(tabletop::gmp INTERFACE "${TABLETOP_GMPXX}" "${TABLETOP_GMP}")
endif()
