framewise_library(core
  SOURCES camera.cpp csv.cpp field.cpp files.cpp frame_sheet.cpp json.cpp platform.cpp reading.cpp
    statistics.cpp take_name.cpp text.cpp
  LIBRARIES OpenSSL::Crypto ${FRAMEWISE_CSV} ${CMAKE_DL_LIBS})
target_link_libraries(framewise_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
