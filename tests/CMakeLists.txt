function(framewise_test_target target)
  framewise_configure(${target})
  target_link_libraries(${target} PRIVATE framewise::pipeline ${ARGN})
  target_compile_options(${target} PRIVATE -O0)  # They wait on the product, and compile three times faster.
endfunction()

if(WIN32)
  add_subdirectory(windows)
  return()
endif()

find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

framewise_sources(support makers support)
list(FILTER support EXCLUDE REGEX "/make_sample_clips\\.cpp$")
add_library(test_support STATIC ${support})
framewise_test_target(test_support framewise_opencv)
target_compile_definitions(test_support PUBLIC
  FRAMEWISE_BINARY="$<TARGET_FILE:framewise>" FRAMEWISE_SOURCE="${PROJECT_SOURCE_DIR}")

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
list(FILTER tests EXCLUDE REGEX "/windows/[^/]+$")
add_executable(framewise_tests ${tests})
framewise_test_target(framewise_tests test_support training framewise_opencv GTest::gmock GTest::gtest_main rapidcheck)
add_dependencies(framewise_tests framewise)
gtest_discover_tests(framewise_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 300)

foreach(page mark folder playback motion report)
  add_test(NAME Pages.${page} COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/pages/${page}.test.mjs)
  set_tests_properties(Pages.${page} PROPERTIES ENVIRONMENT FRAMEWISE=$<TARGET_FILE:framewise> TIMEOUT 600 PROCESSORS 2)
endforeach()

foreach(adapter csharp godot)
  add_test(NAME Adapters.${adapter} COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/adapters/${adapter}.test.mjs)
  set_tests_properties(Adapters.${adapter} PROPERTIES ENVIRONMENT FRAMEWISE=$<TARGET_FILE:framewise> TIMEOUT 300)
endforeach()

add_executable(make_sample_clips makers/make_sample_clips.cpp)
framewise_test_target(make_sample_clips test_support)

add_executable(strip_travel corpus/strip_travel.cpp)
framewise_test_target(strip_travel)

# .ci/release links and runs these. They are compiled here so that they keep compiling.
add_library(release_checks OBJECT consumer/checker.cpp consumer/measurer.cpp consumer/walker.cpp fuzz/notation_fuzzer.cpp)
framewise_test_target(release_checks)

add_executable(benchmarks benchmarks/benchmarks.cpp benchmarks/workloads.cpp)
framewise_test_target(benchmarks test_support framewise_opencv benchmark::benchmark)
add_dependencies(benchmarks framewise)

add_executable(write_schemas tools/write_schemas.cpp)
framewise_test_target(write_schemas)
add_custom_target(schemas COMMAND write_schemas ${PROJECT_SOURCE_DIR}/docs/schemas VERBATIM)
