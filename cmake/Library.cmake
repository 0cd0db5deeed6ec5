# The library: one static archive, with each kernel file compiled once per SIMD target.
include(GNUInstallDirs)
include("${CMAKE_CURRENT_LIST_DIR}/Platform.cmake")
find_package(Threads REQUIRED)

# Highway is used as headers only. They are copied apart so that cross builds do not see the host's other headers.
find_path(GRAZE_HIGHWAY_DIR hwy/highway.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT GRAZE_HIGHWAY_DIR)
  message(FATAL_ERROR "Graze needs Highway's headers: install libhwy-dev, or set GRAZE_HIGHWAY_DIR to the folder "
                      "that holds hwy/highway.h")
endif()
file(STRINGS "${GRAZE_HIGHWAY_DIR}/hwy/highway.h" graze_old_highway REGEX "^#define HWY_MAJOR 0")
if(graze_old_highway)
  message(FATAL_ERROR "Graze needs Highway 1.0 or later, and ${GRAZE_HIGHWAY_DIR} holds an older one, as Ubuntu 22.04 "
                      "has. Unpack a newer one, and set GRAZE_HIGHWAY_DIR to the folder that holds hwy/highway.h")
endif()
file(COPY "${GRAZE_HIGHWAY_DIR}/hwy" DESTINATION "${PROJECT_BINARY_DIR}/highway")

# The settings of all of our own targets.
function(graze_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE ${graze_compile_options})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

set(graze_highway_scalar HWY_COMPILE_ONLY_SCALAR)
set(graze_highway_sse4 HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_SSE4)
set(graze_highway_avx2 HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_AVX2)
set(graze_highway_avx512 HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_AVX3)
set(graze_highway_neon HWY_COMPILE_ONLY_STATIC)
set(graze_highway_wasm HWY_COMPILE_ONLY_STATIC)

function(graze_configure_library_part target)
  graze_configure_target(${target})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                             "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>" PRIVATE "${PROJECT_SOURCE_DIR}/src")
  list(TRANSFORM graze_simd_targets TOUPPER OUTPUT_VARIABLE names)
  list(TRANSFORM names PREPEND GRAZE_SIMD_)
  target_compile_definitions(${target} PRIVATE ${names})
  # Public, as the linker may take an inline function from the user's code.
  target_compile_options(${target} PUBLIC ${graze_exact_arithmetic})
endfunction()

file(GLOB_RECURSE graze_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*.cpp")
set(graze_kernel_sources ${graze_sources})
list(FILTER graze_sources EXCLUDE REGEX "_kernels\\.cpp$")
list(FILTER graze_kernel_sources INCLUDE REGEX "_kernels\\.cpp$")

add_library(graze STATIC ${graze_sources})
add_library(graze::graze ALIAS graze)
graze_configure_library_part(graze)
target_link_libraries(graze PUBLIC Threads::Threads)
target_compile_options(graze PRIVATE ${graze_shipped_options})

foreach(simd IN LISTS graze_simd_targets)
  add_library(graze_${simd} OBJECT ${graze_kernel_sources})
  graze_configure_library_part(graze_${simd})
  target_include_directories(graze_${simd} SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/highway")
  target_compile_definitions(graze_${simd} PRIVATE GRAZE_SIMD_TARGET=Simd::${simd} ${graze_highway_${simd}})
  target_compile_options(graze_${simd} PRIVATE ${graze_shipped_options} ${graze_kernel_options})
  target_sources(graze PRIVATE $<TARGET_OBJECTS:graze_${simd}>)
endforeach()
