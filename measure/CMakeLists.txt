framewise_library(measure
  SOURCES
    clip/foot_speed.cpp clip/root_motion.cpp
    hitlag/contact.cpp hitlag/hitlag.cpp hitlag/hitlag_model.cpp hitlag/hold_ending.cpp
    hitlag/impact_holds.cpp hitlag/pose_signal.cpp hitlag/shake_holds.cpp hitlag/timeline.cpp
    path/meter_measures.cpp path/path_measures.cpp path/polynomial_fit.cpp
  USES core)
