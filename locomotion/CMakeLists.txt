# Profiles are data, compiled in so that the command needs no files beside it. The first is the default.
set(entries "")
foreach(name genshin)
  set(profile ${PROJECT_SOURCE_DIR}/profiles/${name}.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${profile})
  file(READ ${profile} text)
  string(APPEND entries "{\"${name}\", R\"json(${text})json\"},\n")
endforeach()
configure_file(table/built_in_profiles.cpp.in built_in_profiles.cpp @ONLY)

framewise_library(locomotion
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/built_in_profiles.cpp
    check/reference_engine.cpp check/trials.cpp check/validator.cpp
    controller/box_world.cpp controller/controller.cpp
    table/clip_names.cpp table/clip_readings.cpp table/pooling.cpp table/profile.cpp table/table.cpp table/table_file.cpp
    table/typed_reading.cpp
  USES core measure
  LIBRARIES PkgConfig::bullet)
