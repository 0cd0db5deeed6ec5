cmake_minimum_required(VERSION 3.21)
project(graze VERSION 1.1.0 DESCRIPTION "A fast, exact 2D collision engine for games" LANGUAGES CXX)

option(GRAZE_BUILD_TESTS "Build the C++ tests" OFF)
option(GRAZE_BUILD_EXAMPLES "Build the examples" OFF)
option(GRAZE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(GRAZE_BUILD_ADDON "Build the Godot add-on; GRAZE_GODOT names the Godot binary" OFF)
option(GRAZE_STRICT "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

# Only on the compilers that we test with, so that a newer one's new warning stops nobody.
if(GRAZE_STRICT AND "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 14)")
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

include(cmake/Library.cmake)
include(cmake/Install.cmake)

if(GRAZE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GRAZE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(GRAZE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(GRAZE_BUILD_ADDON)
  add_subdirectory(godot)
endif()

# Standard headers are a third of the compile time. A compiler cache does better still, but not beside this.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  foreach(target IN ITEMS graze graze_godot)
    if(TARGET ${target})
      target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <cmath> <functional> <memory> <mutex>
                                <optional> <span> <string> <thread> <vector>)
    endif()
  endforeach()
endif()
