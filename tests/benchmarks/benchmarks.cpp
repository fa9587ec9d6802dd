// Times the command beside its peers: benchmarks [Google Benchmark's flags] [VIDEO X,Y,W,H [FBX ANIM]]
// What is not given is made from the sample project.
#include <chrono>
#include <iostream>

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "extract/clip/clip_file.h"
#include "locomotion/table/table_file.h"
#include "tests/benchmarks/workloads.h"
#include "tests/makers/published_table.h"
#include "tests/support/process.h"

namespace framewise {
namespace {

using Words = std::vector<std::string>;

struct Race {
    Words ours;  ///< After "framewise".
    std::map<std::string, Words> peers{};
    double seconds_shown = 0;  ///< The video's length, where that is the yardstick.
};

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

bool is_installed(const std::string& program) {
    return run_shell("command -v " + program, ".").status == 0;
}

/// They take turns, so that a machine whose speed drifts treats all alike.
void run(benchmark::State& state, Race race) {
    std::erase_if(race.peers, [](const auto& peer) { return !is_installed(peer.second.front()); });
    double ours = 0;
    std::map<std::string, double> theirs;
    while (state.KeepRunning()) {
        Finished finished;
        for (const auto& peer : race.peers) {
            theirs[peer.first] += seconds_of([&] { finished = run_program(peer.second); });
            if (finished.status != 0) return state.SkipWithError((peer.first + ": " + finished.err).c_str());
        }
        const double seconds = seconds_of([&] { finished = run_framewise(race.ours); });
        if (finished.status != 0) return state.SkipWithError(finished.err.c_str());
        state.SetIterationTime(seconds);
        ours += seconds;
        state.counters["peak MB"] = finished.peak_megabytes;
    }
    for (const auto& [name, seconds] : theirs) state.counters["times " + name] = ours / seconds;
    if (race.seconds_shown > 0)
        state.counters["times its length"] = ours / static_cast<double>(state.iterations()) / race.seconds_shown;
}

/// The input is made only if the benchmark is run.
void add(const std::string& name, int runs, const std::function<Race(const Scratch&)>& prepare) {
    benchmark::RegisterBenchmark(name.c_str(),
                                 [=](benchmark::State& state) {
                                     const Scratch scratch;
                                     run(state, prepare(scratch));
                                 })
        ->UseManualTime()
        ->Iterations(runs)
        ->Unit(benchmark::kMillisecond);
}

Words ffmpeg(const Path& video, const std::string& options) {
    Words words{"ffmpeg", "-v", "error", "-i", video};
    for (const std::string& word : split(options + " -f null -", " ")) words.push_back(word);
    return words;
}

void add_recordings(const Path& video, const std::string& box) {
    for (const int times : {1, 10}) {
        for (const bool has_box : {true, false}) {
            add(fmt::format("hitlag/{}/x{}", has_box ? "box" : "no box", times), times == 1 ? 15 : 3,
                [=](const Scratch& scratch) {
                    const Path file = looped(video, times, scratch);
                    return Race{
                        has_box ? Words{"hitlag", file, "--subject", box} : Words{"hitlag", file},
                        {{"ffmpeg", ffmpeg(file, "")}, {"freezedetect", ffmpeg(file, "-vf freezedetect=d=0.03")}}};
                });
        }
    }
    for (const int times : {1, 10, 20}) {
        for (const auto& [name, make] : {std::pair{"landmarks", &long_jump}, {"height", &long_jump_by_height}}) {
            add(fmt::format("motion/{}/x{}", name, times), 1, [times, spec = make](const Scratch& scratch) {
                return Race{{"measure", spec(times, scratch)}, {}, 3.0 * times};
            });
        }
    }
    add("hitlag/a window of x10", 2, [=](const Scratch& scratch) {
        const Path file = looped(video, 10, scratch);
        return Race{{"measure", last_tenth(file, box, scratch)}, {{"ffmpeg", ffmpeg(file, "")}}};
    });
    add("ten cues", 21, [=](const Scratch& scratch) {
        return Race{{"measure", ten_cues(video, box, scratch)},
                    {{"hitlag alone", {FRAMEWISE_BINARY, "hitlag", video, "--subject", box}}}};
    });
    for (const std::string script : {"stepping", "counting"}) {
        benchmark::RegisterBenchmark(
            ("mark/" + script).c_str(),
            [=](benchmark::State& state) {
                const Scratch scratch;
                run_ffmpeg("-stream_loop -1", video, "-t 60 -preset veryfast -crf 20 -g 250", scratch / "a.mp4");
                while (state.KeepRunning()) {
                    const Json figures =
                        run_program({"node", source_file("tests/benchmarks/" + script + ".mjs"), scratch / "a.mp4"})
                            .json();
                    for (const auto& [name, figure] : figures.items()) state.counters[name] = figure.get<double>();
                }
            })
            ->Iterations(1)
            ->Unit(benchmark::kSecond);
    }
}

void add_clips(const Path& fbx, const Path& anim) {
    add("clips/fbx", 5, [=](const Scratch&) {
        const std::string import = "import bpy; bpy.ops.import_scene.fbx(filepath=" + json_quoted(fbx.string()) + ")";
        return Race{
            {"clips", fbx},
            {{"assimp info", {"assimp", "info", fbx, "--raw"}},
             {"Blender",
              {"blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python-expr", import}}}};
    });
    add("clips/anim", 10,
        [=](const Scratch&) { return Race{{"clips", anim}, {{"start-up alone", {FRAMEWISE_BINARY, "--version"}}}}; });
    for (const auto& [name, file] : {std::pair{"clips/fbx/once started", fbx}, {"clips/anim/once started", anim}}) {
        benchmark::RegisterBenchmark(name, [file = file](benchmark::State& state) {
            while (state.KeepRunning()) benchmark::DoNotOptimize(read_clip_file(file, {}));
        })->Unit(benchmark::kMillisecond);
    }
}

void add_projects() {
    for (const int times : {1, 10}) {
        add(fmt::format("dump/{} files", 100 * times), 3, [=](const Scratch& scratch) {
            return Race{{"dump", scratch / "dump", "--match", avatars(100 * times, scratch)}};
        });
        // The two share a project, so that the second finds the first's cache.
        const auto kept = std::make_shared<Scratch>();
        for (const bool is_again : {false, true}) {
            add(fmt::format("run/{} inputs{}", 1000 * times, is_again ? " again" : ""), is_again ? 3 : 1,
                [=](const Scratch&) {
                    const Words words{"run", kept->folder(), "--out", *kept / "out"};
                    if (!exists(*kept / "framewise.json")) roster(1000 * times, *kept);
                    if (is_again) run_framewise(words);
                    return Race{words};
                });
        }
    }
    add("check", 5, [](const Scratch& scratch) {
        return Race{{"check", "--table", scratch.write("table.json", json_text(table_json(published_table())))}};
    });
}

}  // namespace
}  // namespace framewise

int main(int count, char** words) try {
    using namespace framewise;
    benchmark::Initialize(&count, words);
    const Scratch scratch;
    add_recordings(count >= 3 ? absolute(Path(words[1])) : sample_at_1080p(scratch),
                   count >= 3 ? words[2] : "958,412,212,378");
    add_clips(count >= 5 ? words[3] : binary_fbx(scratch), count >= 5 ? words[4] : megabyte_anim(scratch));
    add_projects();
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
