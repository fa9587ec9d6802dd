find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

function(framewise_test_target target)
  framewise_configure(${target})
  target_link_libraries(${target} PRIVATE framewise::pipeline ${ARGN})
  target_compile_options(${target} PRIVATE -O0)  # They wait on the product, and compile three times faster.
endfunction()

add_library(test_support STATIC
  makers/avatar.cpp makers/fbx.cpp makers/fight.cpp makers/flight.cpp makers/hud.cpp makers/published_table.cpp makers/sample_clips.cpp
  makers/unity_text.cpp
  support/process.cpp support/scratch.cpp)
framewise_test_target(test_support framewise_opencv)
target_compile_definitions(test_support PUBLIC
  FRAMEWISE_BINARY="$<TARGET_FILE:framewise>" FRAMEWISE_SOURCE="${PROJECT_SOURCE_DIR}")

add_executable(framewise_tests
  cli/commands_test.cpp cli/counts_test.cpp cli/damage_test.cpp cli/dump_test.cpp cli/engine_test.cpp
  cli/movement_test.cpp cli/recordings_test.cpp cli/run_test.cpp cli/scale_test.cpp cli/sheet_test.cpp
  core/input_test.cpp
  extract/assimp_clips_test.cpp extract/attack_table_test.cpp extract/camera_test.cpp extract/notation_test.cpp
  extract/unity_test.cpp extract/video_test.cpp
  locomotion/check_test.cpp locomotion/controller_test.cpp locomotion/table_test.cpp
  measure/count_test.cpp measure/figures_test.cpp measure/hitlag_test.cpp measure/motion_test.cpp
  reference/history_test.cpp)
framewise_test_target(framewise_tests test_support framewise_opencv GTest::gmock GTest::gtest_main rapidcheck)
add_dependencies(framewise_tests framewise)
gtest_discover_tests(framewise_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 300)

foreach(page mark report)
  add_test(NAME Pages.${page} COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/pages/${page}.test.mjs)
  set_tests_properties(Pages.${page} PROPERTIES ENVIRONMENT FRAMEWISE=$<TARGET_FILE:framewise> TIMEOUT 600 PROCESSORS 2)
endforeach()

add_executable(make_sample_clips makers/make_sample_clips.cpp)
framewise_test_target(make_sample_clips test_support)

add_executable(strip_travel corpus/strip_travel.cpp)
framewise_test_target(strip_travel)

# .ci/release links and runs these. They are compiled here so that they keep compiling.
add_library(release_checks OBJECT consumer/checker.cpp consumer/walker.cpp fuzz/notation_fuzzer.cpp)
framewise_test_target(release_checks)

add_executable(benchmarks benchmarks/benchmarks.cpp benchmarks/workloads.cpp)
framewise_test_target(benchmarks test_support framewise_opencv benchmark::benchmark)
add_dependencies(benchmarks framewise)
