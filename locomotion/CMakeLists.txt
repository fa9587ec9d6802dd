framewise_embed(table/built_in_profiles.cpp.in profiles genshin.json)  # The first is the default.

# A library of its own, so that an engine can link it with Bullet and nothing else.
framewise_library(controller
  SOURCES controller/capsule_mover.cpp controller/controller.cpp controller/world.cpp
  LIBRARIES PkgConfig::bullet)

framewise_library(locomotion
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/built_in_profiles.cpp
    check/motion_gauges.cpp check/program_engine.cpp check/protocol.cpp check/reference_engine.cpp check/stage.cpp
    check/stamina_gauges.cpp check/sweep_gauges.cpp check/validator.cpp
    table/clip_names.cpp table/clip_readings.cpp table/pooling.cpp table/profile.cpp table/table.cpp table/table_diff.cpp
    table/table_file.cpp table/typed_reading.cpp
  USES core measure controller)
