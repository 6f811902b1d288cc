# Installing the library with its CMake package, and the archive. Each day installs itself.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tabletop")

install(TARGETS tabletop_common tabletop_core tabletop_headers EXPORT tabletopTargets)
install(DIRECTORY common/include/tabletop TYPE INCLUDE)
install(EXPORT tabletopTargets NAMESPACE tabletop:: DESTINATION "${package_folder}")
write_basic_package_version_file(tabletopConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
find_package(fmt REQUIRED)
configure_file(common/cmake/tabletopConfig.cmake.in tabletopConfig.cmake @ONLY)
install(FILES common/cmake/FindTabletopGMP.cmake common/cmake/FindTabletopUtf8proc.cmake
              "${PROJECT_BINARY_DIR}/tabletopConfig.cmake" "${PROJECT_BINARY_DIR}/tabletopConfigVersion.cmake"
        DESTINATION "${package_folder}")

# The manuals keep their places, so that the links between them hold.
file(GLOB_RECURSE manuals RELATIVE "${PROJECT_SOURCE_DIR}" common/*.md common/*.png days/*.md days/*.svg tests/*.md)
foreach(manual IN LISTS manuals ITEMS README.md)
  cmake_path(GET manual PARENT_PATH folder)
  install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/${folder}")
endforeach()

# A day finds its example from its own place. Personal inputs are not to be passed on.
install(DIRECTORY inputs DESTINATION share/tabletop PATTERN "input.*" EXCLUDE PATTERN "input" EXCLUDE)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/tabletop")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/inputs" "${PROJECT_BINARY_DIR}/share/tabletop/inputs" SYMBOLIC)

include(Notices)

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
