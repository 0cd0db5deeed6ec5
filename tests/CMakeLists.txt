option(GRAZE_PORTABLE_TESTS "Leave out the tests that need RapidCheck or CGAL" ${CMAKE_CROSSCOMPILING})

# The stored files become headers, so that the tests need no file system on any platform.
file(GLOB stored_files CONFIGURE_DEPENDS stored/*.bin)
foreach(stored IN LISTS stored_files)
  cmake_path(GET stored STEM name)
  file(READ "${stored}" digits HEX)
  string(REGEX REPLACE ".." "0x\\0," items "${digits}")
  file(CONFIGURE OUTPUT "generated/stored/${name}.hpp" CONTENT
       "#pragma once\n#include <cstdint>\ninline constexpr std::uint8_t ${name}[] = {${items}};\n")
endforeach()

function(graze_add_test_program target)
  add_executable(${target} ${ARGN})
  graze_configure_library_part(${target})
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
  target_link_libraries(${target} PRIVATE graze::graze)
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp support/*.cpp)
file(GLOB determinism_sources CONFIGURE_DEPENDS determinism/*.cpp)
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)

if(GRAZE_PORTABLE_TESTS)
  list(FILTER unit_sources EXCLUDE REGEX "(_property_test|cgal[^/]*)\\.cpp$")
endif()

if(unit_sources)
  if(CMAKE_CROSSCOMPILING OR GRAZE_GOOGLETEST_SOURCE)
    set(GRAZE_GOOGLETEST_SOURCE /usr/src/googletest CACHE PATH "GoogleTest's source, which cross builds compile")
    set(INSTALL_GTEST OFF)
    add_subdirectory("${GRAZE_GOOGLETEST_SOURCE}" googletest EXCLUDE_FROM_ALL)
    set_target_properties(gtest gmock gmock_main PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
  else()
    find_package(GTest CONFIG REQUIRED)
  endif()

  graze_add_test_program(graze_tests ${unit_sources})
  target_link_libraries(graze_tests PRIVATE GTest::gmock_main)
  # Optimising the tests takes far longer than it saves.
  target_compile_options(graze_tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Og> $<$<CXX_COMPILER_ID:Clang,AppleClang>:-O0>)
  target_precompile_headers(graze_tests PRIVATE <gtest/gtest.h> <algorithm> <cmath> <random> <span> <thread>)
  add_test(NAME graze_tests COMMAND graze_tests)
  # These are written as users write, so the public structs must let them leave fields out under -Wextra.
  set_source_files_properties(unit/manual_test.cpp unit/compatibility_test.cpp PROPERTIES COMPILE_OPTIONS
                              $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wmissing-field-initializers>)

  # The server's lock needs nothing of Godot, so it is tested here, where ThreadSanitizer can watch all of it.
  set(server "${PROJECT_SOURCE_DIR}/godot/server")
  add_executable(graze_lock_tests lock/biased_lock_test.cpp "${server}/biased_lock.cpp" "${server}/process_barrier.cpp")
  graze_configure_target(graze_lock_tests)
  target_include_directories(graze_lock_tests PRIVATE "${PROJECT_SOURCE_DIR}/godot" "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(graze_lock_tests PRIVATE GTest::gmock_main Threads::Threads)
  add_test(NAME graze_lock_tests COMMAND graze_lock_tests)

  if(NOT GRAZE_PORTABLE_TESTS)
    find_package(rapidcheck CONFIG REQUIRED)
    target_link_libraries(graze_tests PRIVATE rapidcheck mpfr gmp)
    target_precompile_headers(graze_tests PRIVATE <rapidcheck.h>)

    # CGAL's interval arithmetic switches the rounding mode.
    set(cgal_sources ${unit_sources})
    list(FILTER cgal_sources INCLUDE REGEX "cgal[^/]*$")
    set_source_files_properties(${cgal_sources} PROPERTIES COMPILE_OPTIONS -frounding-math SKIP_PRECOMPILE_HEADERS ON)
  endif()
endif()

if(determinism_sources)
  graze_add_test_program(graze_determinism ${determinism_sources})
  add_test(NAME graze_determinism COMMAND graze_determinism)
endif()

if(fuzz_sources)
  graze_add_test_program(graze_fuzz EXCLUDE_FROM_ALL ${fuzz_sources})
  target_link_options(graze_fuzz PRIVATE -fsanitize=fuzzer)
  graze_add_test_program(graze_fuzz_bytes EXCLUDE_FROM_ALL fuzz_bytes/main.cpp)
  target_link_options(graze_fuzz_bytes PRIVATE -fsanitize=fuzzer)
endif()
