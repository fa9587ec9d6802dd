framewise_embed(report/report_style.cpp.in reference/report report.css)

framewise_library(reference
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/report_style.cpp
    exports/cpp_header.cpp exports/junit.cpp exports/result_json.cpp exports/typescript.cpp
    history/history_file.cpp history/investigations.cpp history/open_questions.cpp
    pages/markdown.cpp pages/recording_scripts.cpp pages/recordings_owed.cpp pages/reference_page.cpp
    pictures/annotated_video.cpp pictures/chart.cpp pictures/count_evidence.cpp pictures/drawing.cpp
    pictures/filmstrip.cpp pictures/hitlag_evidence.cpp pictures/movement_evidence.cpp pictures/signal_plot.cpp
    report/evidence_panels.cpp report/html.cpp report/report.cpp report/sheet_bars.cpp
    sheets/count_sheet.cpp sheets/sheet_json.cpp sheets/sheet_report.cpp
  USES core extract measure locomotion
  LIBRARIES framewise_opencv)
