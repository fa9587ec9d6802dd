find_package(CLI11 REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

framewise_embed(mark/page_files.cpp.in cli/mark/page
  index.html page.css
  api.js dom.js draft.js events.js frames.js main.js marks_panel.js overlay.js reads_panel.js results_panel.js stage.js
  timeline.js)

framewise_sources(sources .)
add_executable(framewise ${sources} ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
framewise_configure(framewise)
target_compile_definitions(framewise PRIVATE FRAMEWISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(framewise PRIVATE framewise::pipeline CLI11::CLI11 PkgConfig::httplib Threads::Threads)
# Leaves libav out, which extract/video/libav_calls.h loads when it is needed.
target_link_options(framewise PRIVATE LINKER:--as-needed)
set_target_properties(framewise PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Where "init --sample" looks before the command is installed.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/recordings ${PROJECT_BINARY_DIR}/sample SYMBOLIC)
