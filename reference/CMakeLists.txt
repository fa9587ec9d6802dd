find_path(FRAMEWISE_MUSTACHE_INCLUDE kainjow/mustache.hpp REQUIRED)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.mustache *.css)
framewise_embed(templates/template_files.cpp.in reference ${templates})

framewise_library(reference
  FOLDERS .
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/template_files.cpp
  USES core extract measure locomotion combat
  LIBRARIES framewise_opencv PkgConfig::xlsxwriter)
target_include_directories(framewise_reference SYSTEM PRIVATE ${FRAMEWISE_MUSTACHE_INCLUDE})
