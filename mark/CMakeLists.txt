pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB page CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*.html page/*.css page/*.js)
framewise_embed(page_files.cpp.in mark/page ${page})

framewise_library(mark
  FOLDERS .
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp
  USES pipeline
  LIBRARIES PkgConfig::httplib Threads::Threads)
