framewise_library(measure
  SOURCES
    clip/foot_speed.cpp clip/root_motion.cpp
    count/count.cpp count/count_trials.cpp count/cue_spans.cpp count/cuts.cpp count/footage.cpp count/move_trials.cpp
    count/onsets.cpp
    dump/dump_match.cpp
    hitlag/contact.cpp hitlag/hitlag.cpp hitlag/hitlag_model.cpp hitlag/hold_ending.cpp
    hitlag/impact_holds.cpp hitlag/pose_signal.cpp hitlag/shake_holds.cpp hitlag/timeline.cpp
    motion/actions.cpp motion/chain.cpp motion/flight_figures.cpp motion/meter_figures.cpp motion/meter_trend.cpp
    motion/obstacle_figures.cpp motion/placement.cpp motion/samples.cpp motion/speed_figures.cpp
    path/path_measures.cpp path/polynomial_fit.cpp
    sheet/convention.cpp sheet/frame_data.cpp sheet/lint.cpp sheet/questions.cpp sheet/sheet_diff.cpp
  USES core)
