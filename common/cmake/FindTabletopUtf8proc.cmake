# utf8proc, as tabletop::utf8proc. Debian's has no CMake package.
find_path(TABLETOP_UTF8PROC_INCLUDE utf8proc.h)
find_library(TABLETOP_UTF8PROC utf8proc)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(TabletopUtf8proc REQUIRED_VARS TABLETOP_UTF8PROC TABLETOP_UTF8PROC_INCLUDE
                                  REASON_FAILURE_MESSAGE "Install utf8proc (Debian: libutf8proc-dev).")
if(TabletopUtf8proc_FOUND AND NOT TARGET tabletop::utf8proc)
  add_library(tabletop::utf8proc INTERFACE IMPORTED)
  target_include_directories(tabletop::utf8proc INTERFACE "${TABLETOP_UTF8PROC_INCLUDE}")
  target_link_libraries(tabletop::utf8proc INTERFACE "${TABLETOP_UTF8PROC}")
endif()
