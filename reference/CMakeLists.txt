framewise_embed(report/report_style.cpp.in reference/report report.css)

framewise_library(reference
  FOLDERS .
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/report_style.cpp
  USES core extract measure locomotion combat
  LIBRARIES framewise_opencv)
