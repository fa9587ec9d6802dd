# A project of someone else's that links the library. .ci/release builds it both ways.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(FRAMEWISE_URL)
  include(FetchContent)
  FetchContent_Declare(framewise GIT_REPOSITORY ${FRAMEWISE_URL} GIT_TAG ${FRAMEWISE_TAG})
  FetchContent_MakeAvailable(framewise)
else()
  find_package(framewise 0.1 REQUIRED)
endif()

add_executable(walker walker.cpp)
target_link_libraries(walker PRIVATE framewise::controller)

add_executable(checker checker.cpp)
target_link_libraries(checker PRIVATE framewise::framewise)

add_executable(measurer measurer.cpp)
target_link_libraries(measurer PRIVATE framewise::framewise)
