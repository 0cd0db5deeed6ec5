set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++ CACHE STRING "The cross compiler, unless a preset names another")
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)  # Silences notes about compilers older than any that builds Graze.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)  # So that qemu needs no arm64 libraries.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
