# The link command of zig-macos.cmake, which CMake would overwrite if it were set there.
set(CMAKE_CXX_LINKER_WRAPPER_FLAG "")
set(CMAKE_CXX_LINKER_WRAPPER_FLAG_SEP "")
string(JOIN " " CMAKE_CXX_CREATE_SHARED_LIBRARY ld64.lld -dylib -arch ${GRAZE_MACOS_PROCESSOR} -headerpad_max_install_names
       -platform_version macos ${GRAZE_MACOS_VERSION} ${GRAZE_MACOS_VERSION}
       "-install_name <TARGET_INSTALLNAME_DIR><TARGET_SONAME> <LINK_FLAGS> -o <TARGET> <OBJECTS> <LINK_LIBRARIES>"
       "${GRAZE_ZIG_RUNTIME}")
