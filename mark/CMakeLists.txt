pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

framewise_embed(page_files.cpp.in mark/page
  index.html page.css
  api.js dom.js draft.js events.js frames.js main.js marks_panel.js overlay.js reads_panel.js results_panel.js stage.js
  timeline.js)

framewise_library(mark
  FOLDERS .
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp
  USES pipeline
  LIBRARIES PkgConfig::httplib Threads::Threads)
