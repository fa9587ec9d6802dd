// Times the command beside its peers. Usage: benchmarks [Google Benchmark's flags] [VIDEO X,Y,W,H]
// With no video, it uses the sample recording, scaled to 1080p.
#include <chrono>
#include <iostream>

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "locomotion/table/table_file.h"
#include "tests/makers/published_table.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The two take turns, so that a machine whose speed drifts treats both alike.
void hitlag_beside_ffmpeg(benchmark::State& state, const Path& video, const std::string& box) {
    std::vector<std::string> words{"hitlag", video.string()};
    if (!box.empty()) words.insert(words.end(), {"--subject", box});
    double ours = 0;
    double theirs = 0;
    while (state.KeepRunning()) {
        theirs += seconds_of([&] { run_ffmpeg("", video, "-f null", "-"); });
        Finished finished;
        const double seconds = seconds_of([&] { finished = run_framewise(words); });
        if (finished.status != 0) return state.SkipWithError(finished.err.c_str());
        state.SetIterationTime(seconds);
        ours += seconds;
        state.counters["peak MB"] = finished.peak_megabytes;
    }
    state.counters["times ffmpeg"] = ours / theirs;
}

/// Ten cues of the sizes that a real HUD has, on top of a hitlag count.
void cues_beside_hitlag(benchmark::State& state, const Path& video, const std::string& box) {
    const Scratch scratch;
    const std::string keys =
        fmt::format(R"("video": {}, "subject": {{"box": [{}]}})", json_quoted(absolute(video).string()), box);
    std::vector<std::string> cues;
    for (const char* place :
         {"1610,300,250,90", "1610,390,250,90", "1610,480,250,90", "1650,970,90,90", "1755,920,130,130",
          "385,867,60,81", "1203,66,39,39", "80,865,70,70", "180,865,70,70", "750,75,400,20"})
        cues.push_back(fmt::format(R"("{0}": {{"box": [{0}], "active": "dim"}})", place));
    const Path plain = scratch.write("plain.json", "{" + keys + "}");
    const Path cued = scratch.write("cued.json", fmt::format(R"({{{}, "cues": {{{}}}}})", keys, join(cues, ", ")));
    double with = 0;
    double without = 0;
    while (state.KeepRunning()) {
        without += seconds_of([&] { run_framewise({"measure", plain.string()}); });
        Finished finished;
        const double seconds = seconds_of([&] { finished = run_framewise({"measure", cued.string()}); });
        if (finished.status != 0) return state.SkipWithError(finished.err.c_str());
        state.SetIterationTime(seconds);
        with += seconds;
        state.counters["peak MB"] = finished.peak_megabytes;
    }
    state.counters["times hitlag alone"] = with / without;
}

/// The sample's 720p60 jump, that many times over: forwards and backwards by turns, so that there is no cut.
void motion_pass(benchmark::State& state, int times) {
    constexpr int kFrames = 180;
    const Scratch scratch;
    run_ffmpeg("", source_file("recordings/takes/jump.mp4"),
               "-filter_complex split[a][b];[b]reverse[r];[a][r]concat -preset fast -crf 18", scratch / "both.mp4");
    run_ffmpeg(fmt::format("-stream_loop {}", times / 2), scratch / "both.mp4",
               fmt::format("-c copy -frames:v {}", times * kFrames), scratch / "a.mp4");
    const Path spec = scratch.write(
        "a.json",
        fmt::format(
            R"({{"extends": {}, "video": "a.mp4", "measure": [{{"read": "motion", "action": "jump", "frames": [{}, {}]}}]}})",
            json_quoted(source_file("recordings/takes/jump.json").string()), (times - 1) * kFrames + 30,
            times * kFrames - 1));
    double total = 0;
    while (state.KeepRunning()) {
        Finished finished;
        const double seconds = seconds_of([&] { finished = run_framewise({"measure", spec.string()}); });
        if (finished.status != 0) return state.SkipWithError(finished.err.c_str());
        state.SetIterationTime(seconds);
        total += seconds;
        state.counters["peak MB"] = finished.peak_megabytes;
    }
    state.counters["times its length"] = total / static_cast<double>(state.iterations()) / (times * kFrames / 60.0);
}

void command(benchmark::State& state, const std::vector<std::string>& words) {
    while (state.KeepRunning()) {
        if (run_framewise(words).status != 0) return state.SkipWithError("the command failed");
    }
}

}  // namespace
}  // namespace framewise

int main(int count, char** words) try {
    using namespace framewise;
    benchmark::Initialize(&count, words);
    const Scratch scratch;
    const Path video = count == 3 ? Path(words[1]) : scratch / "1080p.mp4";
    const std::string box = count == 3 ? words[2] : "958,412,212,378";
    if (count != 3)
        run_ffmpeg("", source_file("recordings/takes/sparring.mp4"), "-vf scale=1920:1080 -preset fast -crf 20", video);
    run_ffmpeg("-stream_loop 9", video, "-c copy", scratch / "long.mp4");

    const auto add_hitlag = [](const char* name, const Path& file, const std::string& subject, int runs) {
        benchmark::RegisterBenchmark(name, hitlag_beside_ffmpeg, file, subject)
            ->UseManualTime()
            ->Iterations(runs)
            ->Unit(benchmark::kSecond);
    };
    add_hitlag("hitlag/box", video, box, 5);
    add_hitlag("hitlag/no box", video, "", 5);
    add_hitlag("hitlag/box/ten times as long", scratch / "long.mp4", box, 3);
    add_hitlag("hitlag/no box/ten times as long", scratch / "long.mp4", "", 1);
    benchmark::RegisterBenchmark("ten cues", cues_beside_hitlag, video, box)
        ->UseManualTime()
        ->Iterations(10)
        ->Unit(benchmark::kSecond);
    for (const auto& [name, times] : {std::pair{"motion", 1}, {"motion/ten times as long", 10}})
        benchmark::RegisterBenchmark(name, motion_pass, times)
            ->UseManualTime()
            ->Iterations(times == 1 ? 3 : 1)
            ->Unit(benchmark::kSecond);
    for (const std::vector<std::string>& arguments :
         {std::vector<std::string>{"clips", source_file("recordings/clips")},
          {"check", "--table", scratch.write("table.json", json_text(table_json(published_table())))}}) {
        benchmark::RegisterBenchmark(arguments[0].c_str(), command, arguments)
            ->UseRealTime()
            ->Iterations(10)
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
