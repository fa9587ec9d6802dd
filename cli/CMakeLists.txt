find_package(CLI11 REQUIRED)

framewise_sources(sources .)
add_executable(framewise ${sources})
framewise_configure(framewise)
target_compile_definitions(framewise PRIVATE FRAMEWISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(framewise PRIVATE framewise::mark framewise::pipeline CLI11::CLI11)
# Leaves libav out, which extract/video/libav_calls.h loads when it is needed.
target_link_options(framewise PRIVATE LINKER:--as-needed)
set_target_properties(framewise PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Where "init" looks for the samples before the command is installed.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/recordings ${PROJECT_BINARY_DIR}/sample SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/samples ${PROJECT_BINARY_DIR}/samples SYMBOLIC)
