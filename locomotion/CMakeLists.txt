framewise_embed(table/built_in_profiles.cpp.in profiles genshin)  # The first is the default.

framewise_library(locomotion
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/built_in_profiles.cpp
    check/reference_engine.cpp check/trials.cpp check/validator.cpp
    controller/box_world.cpp controller/controller.cpp
    table/clip_names.cpp table/clip_readings.cpp table/pooling.cpp table/profile.cpp table/table.cpp table/table_file.cpp
    table/typed_reading.cpp
  USES core measure
  LIBRARIES PkgConfig::bullet)
