# Cross-compiles for 64-bit Windows with MinGW-w64, against the libraries that windows/build-libraries made.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# GCC does not align Windows' stack for AVX, so an aligned move of a spilled register would crash.
set(CMAKE_C_FLAGS_INIT "-Wa,-muse-unaligned-vector-move -ffunction-sections")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -Wa,-mbig-obj")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -L$ENV{WINDOWS_LIBRARIES}/lib")

set(CMAKE_FIND_ROOT_PATH $ENV{WINDOWS_LIBRARIES} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{WINDOWS_LIBRARIES}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)
# Debian keeps this header-only library's CMake files under the host's architecture.
file(GLOB cereal_DIR $ENV{WINDOWS_LIBRARIES}/lib/*/cmake/cereal)
