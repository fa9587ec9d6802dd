framewise_embed(built_in_presets.cpp.in profiles/presets genshin)

framewise_library(pipeline
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/built_in_presets.cpp
    check.cpp clips.cpp dump.cpp project.cpp run.cpp scene_world.cpp sheets.cpp
    recording/action_reads.cpp recording/batch.cpp recording/corrections.cpp recording/count_reads.cpp
    recording/findings.cpp recording/hitlag_read.cpp recording/recording.cpp
    spec/layers.cpp spec/marks.cpp spec/pixel_reader.cpp spec/preset.cpp spec/reads.cpp spec/spec.cpp spec/world.cpp
  USES core extract measure locomotion reference)
