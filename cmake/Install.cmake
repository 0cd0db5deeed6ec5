# Installs the library, its CMake package and its pkg-config file. The installed tree can be moved.
include(CMakePackageConfigHelpers)

set(graze_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/graze")
install(TARGETS graze EXPORT graze_targets)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/graze" TYPE INCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/THIRD_PARTY.md" TYPE DOC)
install(EXPORT graze_targets NAMESPACE graze:: FILE graze-targets.cmake DESTINATION "${graze_package_dir}")

write_basic_package_version_file(graze-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/graze-config.cmake" "${PROJECT_BINARY_DIR}/graze-config-version.cmake"
        DESTINATION "${graze_package_dir}")

file(RELATIVE_PATH graze_pc_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/graze.pc.in" graze.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/graze.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
