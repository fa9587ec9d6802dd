include(CMakePackageConfigHelpers)

# These, and no others, keep working in later releases.
set(public_headers
  core/error.h core/field.h core/vec3.h
  engine/attack_trial.h engine/trial.h locomotion/check/trial.h
  locomotion/controller/collision.h locomotion/controller/controller.h locomotion/controller/world.h
  pipeline/framewise.h pipeline/scene_world.h
  core/typed_error.h core/signals/attack.h combat/hitlag_formula.h
  pipeline/api/attacks.h pipeline/api/changes.h pipeline/api/clips.h pipeline/api/common.h pipeline/api/engines.h
  pipeline/api/sheets.h pipeline/api/videos.h)
foreach(header ${public_headers})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/framewise/${folder})
endforeach()

# A command built against libraries in a prefix of their own still finds them.
set_target_properties(framewise PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS framewise)
install(TARGETS framewise_controller EXPORT controller)
install(TARGETS framewise_core framewise_model framewise_extract framewise_measure framewise_engine framewise_locomotion framewise_combat framewise_reference
  framewise_pipeline EXPORT library)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/framewise)
install(EXPORT controller NAMESPACE framewise:: DESTINATION ${package})
install(EXPORT library NAMESPACE framewise:: DESTINATION ${package})
write_basic_package_version_file(framewiseConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/framewiseConfig.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/framewiseConfigVersion.cmake
  DESTINATION ${package})

install(DIRECTORY recordings/ DESTINATION share/framewise/sample PATTERN out EXCLUDE)
install(DIRECTORY samples DESTINATION share/framewise PATTERN out EXCLUDE)
install(DIRECTORY adapters profiles DESTINATION share/framewise PATTERN dist EXCLUDE PATTERN node_modules EXCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The framewise project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libav is loaded, not linked, so it is not found that way.
string(REGEX MATCH "^[0-9]+" avformat ${libav_libavformat_VERSION})
string(REGEX MATCH "^[0-9]+" swscale ${libav_libswscale_VERSION})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libavformat${avformat}, libswscale${swscale}")
include(CPack)
