cmake_minimum_required(VERSION 3.25)
project(framewise VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Measures a game's movement and combat constants, and holds an engine to them")

option(FRAMEWISE_COMMAND "Build the command, and the rules that install it and the library" ${PROJECT_IS_TOP_LEVEL})
option(FRAMEWISE_TESTS "Build the tests, the sample maker and the benchmarks" OFF)
option(FRAMEWISE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
  endif()
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

foreach(folder core model extract measure engine locomotion combat reference pipeline)
  add_subdirectory(${folder})
endforeach()

if(FRAMEWISE_COMMAND)
  add_subdirectory(mark)
  add_subdirectory(cli)
  include(cmake/Install.cmake)
endif()

if(FRAMEWISE_TESTS)
  enable_testing()
  add_subdirectory(training)
  add_subdirectory(tests)
endif()
