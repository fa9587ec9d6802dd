framewise_library(extract
  SOURCES
    clip/assimp_clips.cpp clip/assimp_scene.cpp clip/bvh_text.cpp clip/clip_file.cpp clip/collider_mesh.cpp
    clip/rig.cpp clip/root_finder.cpp clip/unity_asset.cpp clip/unity_clip.cpp clip/unity_collider.cpp
    clip/unity_curve.cpp clip/unity_json.cpp clip/unity_yaml.cpp
    cue/cue_levels.cpp cue/cue_probe.cpp cue/look.cpp cue/ruler.cpp
    recording_pass.cpp
    subject/actor_finder.cpp subject/pose_leap.cpp subject/pose_motion.cpp subject/subject_probe.cpp
    subject/subject_tracker.cpp subject/surroundings.cpp subject/working_frame.cpp
    table/attack_table.cpp
    video/picture.cpp video/video_reader.cpp video/video_writer.cpp video/world_probe.cpp
  USES core
  LIBRARIES assimp::assimp Eigen3::Eigen PkgConfig::yaml PkgConfig::libav framewise_opencv Threads::Threads)
