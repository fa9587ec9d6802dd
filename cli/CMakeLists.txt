find_package(CLI11 REQUIRED)

# What "init" copies: the samples, less what a run leaves in them, and the adapters.
file(GLOB_RECURSE starters CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/recordings/* ${PROJECT_SOURCE_DIR}/samples/*
  ${PROJECT_SOURCE_DIR}/adapters/godot/addons/* ${PROJECT_SOURCE_DIR}/adapters/unity/*)
list(FILTER starters EXCLUDE REGEX "/out/|/\\.")
framewise_embed_bytes(starter_files.cpp.in ${starters} adapters/framewise.ts adapters/csharp/Framewise.cs)

framewise_sources(sources .)
framewise_program(framewise ${sources} ${CMAKE_CURRENT_BINARY_DIR}/starter_files.cpp)
framewise_configure(framewise)
target_compile_definitions(framewise PRIVATE FRAMEWISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(framewise PRIVATE framewise::mark framewise::pipeline CLI11::CLI11)
if(WIN32)
  target_link_options(framewise PRIVATE -s LINKER:--gc-sections)
else()
  # Leaves libav out, which extract/video/libav_calls.h loads when it is needed.
  target_link_options(framewise PRIVATE LINKER:--as-needed)
endif()
set_target_properties(framewise PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
