# What the library links. It is installed too, for the projects that link the library.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(assimp REQUIRED)
find_package(Ceres REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c md4c-html)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(libav REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale)
# In single precision a sweep against a 400 m floor is off by millimetres, which is what the checks resolve.
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)

# Debian ships OpenCV's CMake files only with every module, Qt and VTK included. We need three modules.
find_path(FRAMEWISE_OPENCV_INCLUDE opencv2/core.hpp PATH_SUFFIXES opencv4 opencv5 REQUIRED)
if(NOT TARGET framewise_opencv)
  add_library(framewise_opencv INTERFACE IMPORTED)
endif()
target_include_directories(framewise_opencv SYSTEM INTERFACE ${FRAMEWISE_OPENCV_INCLUDE})
foreach(module core imgproc video)
  find_library(FRAMEWISE_OPENCV_${module} opencv_${module} REQUIRED)
  target_link_libraries(framewise_opencv INTERFACE ${FRAMEWISE_OPENCV_${module}})
endforeach()

find_library(FRAMEWISE_CSV csv REQUIRED)
