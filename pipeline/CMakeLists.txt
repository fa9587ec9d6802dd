framewise_library(pipeline
  SOURCES check.cpp clips.cpp project.cpp recording.cpp run.cpp spec.cpp
  USES core extract measure locomotion reference)
