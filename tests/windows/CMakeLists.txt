# The library's tests, built for Windows, and those of this folder. .ci/windows runs them under Wine.
find_package(GTest REQUIRED)

framewise_sources(support ../makers ../support)
list(FILTER support EXCLUDE REGEX "/make_sample_clips\\.cpp$")
add_library(test_support STATIC ${support})
# Wine shows Linux's files as drive Z.
target_compile_definitions(test_support PUBLIC
  FRAMEWISE_BINARY="${CMAKE_CURRENT_SOURCE_DIR}/under-wine" FRAMEWISE_SOURCE="Z:${PROJECT_SOURCE_DIR}")
framewise_test_target(test_support framewise_opencv)

# Linux's test program runs the command's tests on framewise.exe. The trainer is not built for Windows.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/*_test.cpp)
list(FILTER tests EXCLUDE REGEX "/(cli|training|linux)/[^/]+$")
framewise_program(framewise_tests ${tests})
framewise_test_target(framewise_tests test_support framewise_opencv GTest::gmock GTest::gtest_main)

foreach(program actor bridge)
  framewise_program(${program} ${program}.cpp)
  framewise_test_target(${program} test_support)
endforeach()
set_target_properties(framewise_tests actor bridge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_FLAGS -s)
