add_executable(framewise
  check_command.cpp clips_command.cpp count_output.cpp diff_command.cpp dump_command.cpp engine_checks.cpp
  main.cpp movement_output.cpp predict_command.cpp
  progress_bar.cpp recording_output.cpp recordings_command.cpp run_command.cpp sheet_command.cpp terminal.cpp)
framewise_configure(framewise)
target_compile_definitions(framewise PRIVATE FRAMEWISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(framewise PRIVATE framewise::pipeline CLI11::CLI11)
set_target_properties(framewise PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
