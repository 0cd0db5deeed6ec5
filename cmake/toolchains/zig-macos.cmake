# Builds the add-on for macOS with no Apple SDK. Zig has the headers and the C++ runtime. LLVM's ld64.lld links, as Zig's
# linker can neither keep to one export nor sign for x86-64.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR ${GRAZE_MACOS_PROCESSOR})
set(CMAKE_OSX_SYSROOT "")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES GRAZE_MACOS_PROCESSOR GRAZE_MACOS_VERSION)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
find_program(CMAKE_AR llvm-ar REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib REQUIRED)
find_program(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool REQUIRED)

string(REPLACE arm64 aarch64 zig_target "${GRAZE_MACOS_PROCESSOR}-macos.${GRAZE_MACOS_VERSION}")
set(CMAKE_CXX_COMPILER zig c++ -target ${zig_target})
set(CMAKE_CXX_FLAGS_INIT -g0)  # Zig adds debug information unasked.

# Zig builds its runtime when it first links, and tells where only by printing that command.
if(NOT GRAZE_ZIG_RUNTIME AND NOT CMAKE_BINARY_DIR MATCHES "CMakeFiles")
  file(WRITE "${CMAKE_BINARY_DIR}/empty.cpp" "")
  execute_process(COMMAND zig c++ -target ${zig_target} -O3 -g0 -shared -v empty.cpp -o empty.dylib
                  WORKING_DIRECTORY "${CMAKE_BINARY_DIR}" ERROR_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "zig ld [^\n]*" printed "${printed}")
  string(REGEX MATCHALL "[^ ]+/libc[+a-z_]+\\.a" archives "${printed}")
  execute_process(COMMAND zig env OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "lib_dir = \"([^\"]+)" printed "${printed}")
  file(REAL_PATH "${CMAKE_MATCH_1}/libc/darwin/libSystem.tbd" system_library)
  list(JOIN archives " " archives)
  set(GRAZE_ZIG_RUNTIME "${archives} ${system_library}" CACHE INTERNAL "")
endif()
set(CMAKE_USER_MAKE_RULES_OVERRIDE_CXX "${CMAKE_CURRENT_LIST_DIR}/zig-macos-rules.cmake")
