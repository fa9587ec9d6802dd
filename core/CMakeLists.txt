framewise_library(core
  FOLDERS .
  LIBRARIES OpenSSL::Crypto Iconv::Iconv PkgConfig::md4c PkgConfig::uchardet ${FRAMEWISE_CSV} ${CMAKE_DL_LIBS})
target_link_libraries(framewise_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
