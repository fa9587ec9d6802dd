framewise_embed(built_in_presets.cpp.in profiles/presets genshin.json)

find_package(cereal REQUIRED)

set(method ${PROJECT_SOURCE_DIR}/model/hitlag.json)
foreach(folder core model extract measure engine locomotion combat reference/pictures pipeline)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)
  list(APPEND method ${files})
endforeach()
add_custom_command(OUTPUT method_version.cpp DEPENDS ${method} VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${method}" -DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/batch/method_version.cpp.in
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/method_version.cpp -P ${PROJECT_SOURCE_DIR}/cmake/MethodVersion.cmake)

framewise_library(pipeline
  FOLDERS .
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/built_in_presets.cpp ${CMAKE_CURRENT_BINARY_DIR}/method_version.cpp
  USES core model extract measure engine locomotion combat reference
  LIBRARIES $<BUILD_INTERFACE:cereal::cereal>)
add_library(framewise::framewise ALIAS framewise_pipeline)
set_target_properties(framewise_pipeline PROPERTIES EXPORT_NAME framewise)
