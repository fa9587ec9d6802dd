framewise_embed(built_in_presets.cpp.in profiles/presets genshin.json)

find_package(cereal REQUIRED)

set(method "")
foreach(folder core extract measure locomotion reference/pictures pipeline)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)
  list(APPEND method ${files})
endforeach()
add_custom_command(OUTPUT method_version.cpp DEPENDS ${method} VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${method}" -DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/batch/method_version.cpp.in
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/method_version.cpp -P ${PROJECT_SOURCE_DIR}/cmake/MethodVersion.cmake)

framewise_library(pipeline
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/built_in_presets.cpp ${CMAKE_CURRENT_BINARY_DIR}/method_version.cpp
    batch/assimp_guard.cpp batch/packing.cpp batch/result_cache.cpp batch/tasks.cpp
    check.cpp clips.cpp dump.cpp framewise.cpp scene_world.cpp sheets.cpp
    project/dump_findings.cpp project/frozen.cpp project/gather.cpp project/inputs.cpp project/outputs.cpp
    project/project.cpp project/run.cpp project/survey.cpp
    recording/action_reads.cpp recording/batch.cpp recording/corrections.cpp recording/count_reads.cpp
    recording/findings.cpp recording/hitlag_read.cpp recording/jobs.cpp recording/needed_frames.cpp recording/recording.cpp
    recording/summary.cpp
    spec/layers.cpp spec/marks.cpp spec/pixel_reader.cpp spec/preset.cpp spec/reads.cpp spec/spec.cpp spec/world.cpp
  USES core extract measure locomotion reference
  LIBRARIES $<BUILD_INTERFACE:cereal::cereal>)
add_library(framewise::framewise ALIAS framewise_pipeline)
set_target_properties(framewise_pipeline PROPERTIES EXPORT_NAME framewise)
