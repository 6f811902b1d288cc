# Installing the library with its CMake package, and the archive. Each day installs itself.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tabletop")

install(TARGETS tabletop_common EXPORT tabletopTargets)
install(DIRECTORY common/include/tabletop TYPE INCLUDE)
install(EXPORT tabletopTargets NAMESPACE tabletop:: DESTINATION "${package_folder}")
write_basic_package_version_file(tabletopConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES common/cmake/tabletopConfig.cmake common/cmake/FindTabletopGMP.cmake
              common/cmake/FindTabletopUtf8proc.cmake "${PROJECT_BINARY_DIR}/tabletopConfigVersion.cmake"
        DESTINATION "${package_folder}")

include(Notices)

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
