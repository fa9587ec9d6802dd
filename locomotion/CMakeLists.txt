framewise_embed(profile/built_in_profiles.cpp.in profiles genshin.json basic.json genshin-jump-clip.json)  # The first is the default.

# A library of its own, so that an engine can link it with Bullet and nothing else.
framewise_library(controller FOLDERS controller LIBRARIES PkgConfig::bullet)

framewise_library(locomotion
  FOLDERS check profile table
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/built_in_profiles.cpp
  USES core measure engine controller)
