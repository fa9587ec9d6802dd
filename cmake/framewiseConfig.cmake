# find_package(framewise) gives framewise::framewise and framewise::controller.
# With "COMPONENTS controller" it gives only the second, and needs only Bullet.
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
include(${CMAKE_CURRENT_LIST_DIR}/controller.cmake)
if(NOT framewise_FIND_COMPONENTS STREQUAL "controller")
  include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/library.cmake)
endif()
