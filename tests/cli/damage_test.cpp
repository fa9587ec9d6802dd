// Seeded damage to our own samples. .ci/release runs these with more seeds, on a command built with sanitizers.
#include <csignal>
#include <random>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "tests/makers/fight.h"
#include "tests/makers/unity_text.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string damaged(std::string bytes, unsigned seed) {
    std::mt19937 random(seed);
    const auto place = [&] { return random() % bytes.size(); };
    if (seed % 5 == 0) return bytes.substr(0, 1 + place());
    for (unsigned count = 1 + seed % 7; count > 0; --count) {
        const size_t at = place();
        const size_t digit = bytes.find_first_of("0123456789", at);
        if (seed % 5 == 1) bytes[at] = static_cast<char>(random());
        if (seed % 5 == 2) bytes.replace(at, 4, seed % 2 == 0 ? "\xFF\xFF\xFF\x7F" : std::string(4, '\0'));
        if (seed % 5 == 3) bytes.replace(at, 60, bytes.substr(place(), 60));
        if (seed % 5 == 4 && digit != std::string::npos) bytes.replace(digit, 1, seed % 2 == 0 ? "9" : "2000000000");
    }
    return bytes;
}

class Damage : public testing::Test {
protected:
    /// The sound file goes last, so that its result shows that the batch went on.
    Finished read_damaged_copies(std::vector<std::string> words, const std::vector<Path>& samples,
                                 unsigned usual_seeds) {
        const char* const seeds = std::getenv("DAMAGE_SEEDS");
        for (const Path& sample : samples) {
            const std::string bytes = read_bytes(sample, 64 * kMebibyte);
            for (unsigned seed = 0; seed < (seeds != nullptr ? std::stoul(seeds) : usual_seeds); ++seed)
                scratch.write(fmt::format("in/{}-{}", seed, sample.filename().string()), damaged(bytes, seed));
        }
        words.insert(words.end(), {"--json", "in", samples.front()});
        const Finished finished = run_framewise(words, scratch.folder());
        EXPECT_THAT(finished.status, testing::AnyOf(0, 1, 2));
        EXPECT_LT(finished.peak_megabytes, 1500);
        // Assimp is not ours to mend, and its faults cost one file. Ours must not exist.
        for (const std::string& report : split(with_replaced(finished.err, "==ERROR", "\f"), "\f")) {
            if (report.find("Sanitizer") != std::string::npos) {
                EXPECT_THAT(report, HasSubstr("libassimp"));
            }
        }
        EXPECT_THAT(finished.err, Not(HasSubstr("runtime error")));
        EXPECT_THAT(finished.err, Not(HasSubstr("Assertion")));
        return finished;
    }

    Scratch scratch;
};

TEST_F(Damage, ToAClipCostsThatFileAlone) {
    std::vector<Path> samples{source_file("recordings/clips/girl/Ani_Avatar_Girl_RunCycle.fbx"),
                              scratch.write("a.anim", unity_humanoid_clip("Run", 2, 1)),
                              scratch.write("a.bvh",
                                            "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition "
                                            "Zposition\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n"
                                            "MOTION\nFrames: 3\nFrame Time: 0.5\n0 1 0\n0 1 1\n0 1 2\n")};
    for (const auto& [name, format] : {std::pair{"binary.fbx", "-ffbx"}, {"a.glb", "-fglb2"}, {"a.dae", "-fcollada"}}) {
        ASSERT_EQ(run_program({"assimp", "export", samples.front(), scratch / name, format}).status, 0);
        samples.push_back(scratch / name);
    }
    EXPECT_EQ(read_damaged_copies({"clips"}, samples, 15).json()["clips"].back()["speed"], 4.6);
}

TEST_F(Damage, ThatSendsAssimpRoundForEverCostsThatFileAlone) {
    scratch.write(
        "loop.dae",
        R"(<COLLADA version="1.4.1"><library_nodes><node id="a"><instance_node url="#a"/></node></library_nodes>
        <library_visual_scenes><visual_scene id="s"><node id="r"><instance_node url="#a"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    const Finished finished =
        run_framewise({"clips", "--json", "loop.dae", source_file("recordings/clips/Boy.fbx")}, scratch.folder());
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("error: loop.dae: "));
    EXPECT_FALSE(finished.json()["clips"].empty());

    // As a scene, which a preset has read before any worker starts.
    scratch.write("preset.json", R"({"scene": "loop.dae"})");
    scratch.write("framewise.json", R"({"recordings": [{"path": "takes", "preset": "preset.json"}]})");
    scratch.write("takes/a.mp4", "unread");
    const Finished run = run_framewise({"run"}, scratch.folder());
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("loop.dae: damaged"));
}

TEST_F(Damage, ToAVideoNeverCrashesItsReader) {
    std::vector<Path> samples;
    for (const char* name : {"a.mp4", "a.mkv", "a.avi", "a.ts"})
        samples.push_back(record({.swings = {{20, 6}}, .ticks = 40}, scratch / name,
                                 "-c:v libx264 -preset ultrafast -crf 24 -pix_fmt yuv420p"));
    const Finished finished = read_damaged_copies({"hitlag", "--subject", kAttackerBox}, samples, 10);
    EXPECT_THAT(finished.err, Not(HasSubstr("beyond its reader")));
    EXPECT_EQ(finished.json()["recordings"].back()["hitlag"][0]["ticks"], 6);
}

TEST(Workers, ThatCrashLoopOrGrowCostOnlyTheirOwnJob) {
    const auto grows = [](const Progress&) {
        std::vector<std::string> hoard;
        for (int count = 0; count < 1000; ++count) hoard.emplace_back(kMebibyte, 'x');
        pause();
        return hoard.back();
    };
    const auto loops = [](const Progress& progress) -> std::string {
        for (;;) progress(0.5);
    };
    const std::vector<WorkerJob> jobs{{[](const Progress&) { return std::to_string(raise(SIGSEGV)); }},
                                      {loops, {.cpu_seconds = 1}},
                                      {grows, {.bytes = 64 * kMebibyte}},
                                      {[](const Progress&) -> std::string { throw std::length_error("too long"); }},
                                      {[](const Progress&) { return std::string(300'000, 'x'); }}};
    std::vector<std::string> ends(jobs.size());
    run_in_workers(
        jobs, 3, [&](size_t i, const WorkerEnd& end) { ends[i] = end.fault + std::to_string(end.result.size()); }, {});
    EXPECT_THAT(ends, testing::ElementsAre(HasSubstr("signal 11"), HasSubstr("limit of 1 s"),
                                           HasSubstr("limit of 64 MiB"), "failed: too long0", "300000"));
}

TEST(MediaFiles, OpenNothingButThemselvesAndAGltfsOwnBuffers) {
    const Scratch scratch;
    record({.ticks = 10}, scratch / "other.ts", "-c:v libx264 -preset ultrafast");
    for (const char* playlist : {"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.ts\n#EXT-X-ENDLIST\n",
                                 "ffconcat version 1.0\nfile other.ts\n"})
        EXPECT_THAT(run_framewise({"hitlag", scratch.write("list.mp4", playlist)}).err, HasSubstr("not a video"));

    std::filesystem::create_directory(scratch / "in");
    ASSERT_EQ(
        run_program({"assimp", "export", source_file("recordings/clips/Boy.fbx"), "a.gltf", "-fgltf2"}, scratch / "in")
            .status,
        0);
    EXPECT_EQ(run_framewise({"clips", scratch / "in/a.gltf"}).status, 0);
    std::filesystem::rename(scratch / "in/a.bin", scratch / "a.bin");
    scratch.write("in/a.gltf", with_replaced(scratch.read("in/a.gltf"), "a.bin", "../a.bin"));
    EXPECT_EQ(run_framewise({"clips", scratch / "in/a.gltf"}).status, 2);
}

}  // namespace
}  // namespace framewise
