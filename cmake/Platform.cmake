# What the build knows of compilers and processors, as src/base/platform.hpp does for the code.

# The processor, by Godot's name for it.
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(graze_architecture "${CMAKE_OSX_ARCHITECTURES}")
elseif(CMAKE_CXX_COMPILER_ARCHITECTURE_ID AND MSVC)
  set(graze_architecture "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}")
else()
  set(graze_architecture "${CMAKE_SYSTEM_PROCESSOR}")
endif()
string(TOLOWER "${graze_architecture}" graze_architecture)
if(EMSCRIPTEN)
  set(graze_architecture wasm32)
elseif(graze_architecture MATCHES ";")
  set(graze_architecture universal)
elseif(graze_architecture MATCHES "^(x86_64|amd64|x64|i.86|x86)$")
  math(EXPR graze_bits "8 * ${CMAKE_SIZEOF_VOID_P}")
  set(graze_architecture x86_${graze_bits})
elseif(graze_architecture MATCHES "^(aarch64|arm)")
  math(EXPR graze_bits "8 * ${CMAKE_SIZEOF_VOID_P}")
  set(graze_architecture arm${graze_bits})
endif()

# 32-bit Arm has none, as its NEON rounds tiny numbers to zero, which would change results.
set(graze_simd_targets scalar)
if(graze_architecture STREQUAL "x86_64")
  list(APPEND graze_simd_targets sse4 avx2)
  # Highway has no AVX-512 for MSVC, and macOS does not tell a program that it has.
  if(NOT MSVC AND NOT APPLE)
    list(APPEND graze_simd_targets avx512)
  endif()
elseif(graze_architecture STREQUAL "arm64" AND NOT MSVC)
  list(APPEND graze_simd_targets neon)
elseif(EMSCRIPTEN)
  list(APPEND graze_simd_targets wasm)
endif()

# Results would change with fused multiply-adds, and with the x87's wider numbers.
if(MSVC)
  set(graze_exact_arithmetic /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  set(graze_compile_options /W3 /permissive- /utf-8 /bigobj /D_CRT_SECURE_NO_WARNINGS)
else()
  set(graze_exact_arithmetic -ffp-contract=off)
  set(graze_compile_options -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-math-errno)
  if(graze_architecture STREQUAL "x86_32")
    list(APPEND graze_exact_arithmetic -msse2 -mfpmath=sse)
  endif()
endif()

# For the library and the add-on, but not for their tests.
set(graze_shipped_options "")
set(graze_kernel_options "")
if(EMSCRIPTEN)
  set(graze_shipped_options -fno-exceptions -msimd128 -fvisibility-global-new-delete=force-hidden
      -D_LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS)
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(graze_kernel_options -Wa,-muse-unaligned-vector-move)  # GCC does not align the Windows stack for AVX spills.
endif()
