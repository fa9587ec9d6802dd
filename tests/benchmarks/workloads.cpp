#include "tests/benchmarks/workloads.h"

#include <fmt/core.h>

#include "extract/video/video_reader.h"
#include "tests/makers/avatar.h"
#include "tests/makers/fight.h"
#include "tests/makers/unity_text.h"
#include "tests/support/process.h"

namespace framewise {

Path sample_at_1080p(const Scratch& scratch) {
    run_ffmpeg("", source_file("recordings/takes/sparring.mp4"), "-vf scale=1920:1080 -preset fast -crf 20",
               scratch / "1080p.mp4");
    return scratch / "1080p.mp4";
}

Path looped(const Path& video, int times, const Scratch& scratch) {
    if (times == 1) return video;
    run_ffmpeg(fmt::format("-stream_loop {}", times - 1), video, "-c copy", scratch / "looped.mp4");
    return scratch / "looped.mp4";
}

Path binary_fbx(const Scratch& scratch) {
    run_program({"assimp", "export", source_file("recordings/clips/Boy.fbx"), scratch / "binary.fbx", "-ffbx"});
    return scratch / "binary.fbx";
}

Path megabyte_anim(const Scratch& scratch) {
    std::string curves;
    while (curves.size() < kMebibyte) curves += unity_float_curve(fmt::format("Muscle {}", curves.size()), 0, 1, 1);
    for (const char* axis : {"RootT.x", "RootT.y", "RootT.z"}) curves += unity_float_curve(axis, 0, 1, 1);
    return scratch.write("large.anim", unity_clip("Run", 1, curves));
}

Path ten_cues(const Path& video, const std::string& box, const Scratch& scratch) {
    std::vector<std::string> cues;
    for (const char* place :
         {"1610,300,250,90", "1610,390,250,90", "1610,480,250,90", "1650,970,90,90", "1755,920,130,130",
          "385,867,60,81", "1203,66,39,39", "80,865,70,70", "180,865,70,70", "750,75,400,20"})
        cues.push_back(fmt::format(R"("{0}": {{"box": [{0}], "active": "dim"}})", place));
    return scratch.write("cued.json", fmt::format(R"({{"video": {}, "subject": {{"box": [{}]}}, "cues": {{{}}}}})",
                                                  json_quoted(video.string()), box, join(cues, ", ")));
}

Path last_tenth(const Path& video, const std::string& box, const Scratch& scratch) {
    const size_t frames = VideoReader::listed_times(video).size();
    return scratch.write(
        "window.json",
        fmt::format(
            R"({{"video": {0}, "subject": {{"frame": {1}, "box": [{2}]}}, "measure": [{{"read": "hitlag", "frames": [{1}, {3}]}}]}})",
            json_quoted(video.string()), frames / 10 * 9, box, frames - 1));
}

Path long_jump(int times, const Scratch& scratch) {
    constexpr int kFrames = 180;
    run_ffmpeg("", source_file("recordings/takes/jump.mp4"),
               "-filter_complex split[a][b];[b]reverse[r];[a][r]concat -preset fast -crf 18", scratch / "both.mp4");
    run_ffmpeg(fmt::format("-stream_loop {}", times / 2), scratch / "both.mp4",
               fmt::format("-c copy -frames:v {}", times * kFrames), scratch / "a.mp4");
    return scratch.write(
        "a.json",
        fmt::format(
            R"({{"extends": {}, "video": "a.mp4", "measure": [{{"read": "motion", "action": "jump", "frames": [{}, {}]}}]}})",
            json_quoted(source_file("recordings/takes/jump.json").string()), (times - 1) * kFrames + 30,
            times * kFrames - 1));
}

Path long_jump_by_height(int times, const Scratch& scratch) {
    static_cast<void>(long_jump(times, scratch));
    return scratch.write("height.json",
                         R"({"extends": "a.json", "landmarks": [], "bodyHeight": 1.63, "verticalFov": 46.73,
        "measure": [{"read": "stretches"}]})");
}

Path avatars(int count, const Scratch& scratch) {
    std::vector<std::string> readings;
    for (int i = 0; i < count; ++i) {
        const double height = 1.2 + i % 70 * 0.01;
        scratch.write(fmt::format("dump/{}.json", i), avatar_json(height, height + 0.02, 2, 1000));
        readings.push_back(fmt::format(R"("{}": {})", i, height));
    }
    return scratch.write("readings.json", "{" + join(readings, ", ") + "}");
}

Path roster(int inputs, const Scratch& scratch) {
    const std::string video =
        read_bytes(record({.swings = {{30, 6}}, .ticks = 60}, scratch / "one.mkv"), 64 * kMebibyte);
    const std::string clip = read_bytes(source_file("recordings/clips/girl/Ani_Avatar_Girl_RunCycle.fbx"), kMebibyte);
    for (int i = 0; i < inputs; ++i) {
        const std::string name = fmt::format("{}/n{}", i / 200, i);
        if (i % 10 != 0) {
            scratch.write("clips/" + name + ".fbx", clip + "; " + name + "\n");
            continue;
        }
        scratch.write("takes/" + name + ".mkv", video);
        scratch.write("takes/" + name + ".json",
                      fmt::format(R"({{"video": "n{0}.mkv", "character": "c{0}", "subject": {{"box": [{1}]}}}})", i,
                                  kAttackerBox));
    }
    return scratch.write("framewise.json", R"({"clips": ["clips"], "recordings": ["takes"]})");
}

}  // namespace framewise
