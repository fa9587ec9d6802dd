framewise_library(extract
  SOURCES
    camera/adjustment.cpp camera/camera_solve.cpp camera/feature_probe.cpp camera/length_start.cpp
    camera/marked_frames.cpp camera/odometry.cpp camera/pose_fit.cpp camera/tracks.cpp
    clip/assimp_clips.cpp clip/assimp_scene.cpp clip/bvh_text.cpp clip/clip_file.cpp clip/collider_mesh.cpp
    clip/rig.cpp clip/root_finder.cpp clip/unity_asset.cpp clip/unity_clip.cpp clip/unity_collider.cpp
    clip/unity_curve.cpp clip/unity_json.cpp clip/unity_yaml.cpp
    cue/cue_levels.cpp cue/cue_probe.cpp cue/look.cpp cue/ruler.cpp
    dump/dump_file.cpp
    library_versions.cpp
    meter/meter_probe.cpp meter/meter_shape.cpp
    recording_pass.cpp recording_stretch.cpp
    scene/scene_mesh.cpp
    sheet/counted_moves.cpp sheet/headings.cpp sheet/notation.cpp sheet/sheet_file.cpp sheet/sheet_rows.cpp
    subject/actor_finder.cpp subject/outline.cpp subject/pose_leap.cpp subject/pose_motion.cpp subject/subject_probe.cpp
    subject/subject_tracker.cpp subject/surroundings.cpp subject/working_frame.cpp
    table/attack_table.cpp
    video/container.cpp video/frame_store.cpp video/libav_calls.cpp video/orientation.cpp video/picture.cpp
    video/video_reader.cpp video/video_writer.cpp video/world_probe.cpp
  USES core
  LIBRARIES
    assimp::assimp Ceres::ceres PkgConfig::bullet Eigen3::Eigen PkgConfig::yaml PkgConfig::libav framewise_opencv Threads::Threads)
