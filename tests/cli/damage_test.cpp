// Seeded damage to our own samples. .ci/release runs these with more seeds, on a command built with sanitizers.
#include <algorithm>
#include <random>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/makers/fight.h"
#include "tests/makers/unity_text.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;
using testing::Not;

bool only_cuts_short(unsigned seed) {
    return seed % 5 == 0;
}

std::string damaged(std::string bytes, unsigned seed) {
    std::mt19937 random(seed);
    const auto place = [&] { return random() % bytes.size(); };
    if (only_cuts_short(seed)) return bytes.substr(0, 1 + place());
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

struct Copy {
    std::string name;
    Path original;
    unsigned seed = 0;
};

/// The entries of a result's list that are about one file.
std::vector<Json> entries_of(const Json& list, const char* key, const std::string& file) {
    std::vector<Json> entries;
    std::ranges::copy_if(list, std::back_inserter(entries), [&](const Json& entry) { return entry.at(key) == file; });
    return entries;
}

bool has_line(const Finished& finished, const std::string& label, const Copy& copy) {
    return finished.err.find(label + ": " + copy.name + ": ") != std::string::npos;
}

bool was_refused(const Finished& finished, const Copy& copy) {
    return has_line(finished, "error", copy) || has_line(finished, "failed", copy);
}

class Damage : public testing::Test {
protected:
    /// The sound files go last, so that their results show that the batch went on.
    Finished read_damaged_copies(std::vector<std::string> words, const std::vector<Path>& samples,
                                 unsigned usual_seeds) {
        const char* const seeds = std::getenv("DAMAGE_SEEDS");
        for (const Path& sample : samples) {
            const std::string bytes = read_bytes(sample, 64 * kMebibyte);
            for (unsigned seed = 0; seed < (seeds != nullptr ? std::stoul(seeds) : usual_seeds); ++seed) {
                copies.push_back({fmt::format("in/{}-{}", seed, sample.filename().string()), sample, seed});
                scratch.write(copies.back().name, damaged(bytes, seed));
                words.push_back(copies.back().name);
            }
        }
        words.insert(words.end(), samples.begin(), samples.end());
        words.emplace_back("--json");
        const Finished finished = run_framewise(words, scratch.folder());
        EXPECT_EQ(finished.status, 2);  // Some are always past reading.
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
    std::vector<Copy> copies;
};

TEST_F(Damage, ToAClipIsNamedOrLeavesSoundFigures) {
    std::vector<Path> samples{
        source_file("recordings/clips/girl/Ani_Avatar_Girl_RunCycle.fbx"),
        scratch.write("a.anim", unity_humanoid_clip("Run", 2, 1)),
        scratch.write("a.bvh",
                      "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition "
                      "Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n"
                      "MOTION\nFrames: 3\nFrame Time: 0.5\n0 1 0 0 0 0\n0 1 1 0 0 0\n0 1 2 0 0 0\n")};
    for (const auto& [name, format] : {std::pair{"a.glb", "-fglb2"}, {"a.dae", "-fcollada"}, {"a.fbx", "-ffbx"}}) {
        ASSERT_EQ(run_program({"assimp", "export", samples.front(), scratch / name, format}).status, 0);
        samples.push_back(scratch / name);
    }
    const Finished finished = read_damaged_copies({"clips"}, samples, 15);
    const Json clips = finished.json().at("clips");
    // Assimp stretches the times of the binary FBX as it writes it, so that one's ground is not known.
    const std::vector<double> grounds{2.76, 2, 2, 2.76, 2.76};
    for (size_t i = 0; i < grounds.size(); ++i)
        EXPECT_NEAR(entries_of(clips, "file", samples[i]).at(0).at("ground").get<double>(), grounds.at(i), 0.01)
            << samples[i];
    ASSERT_FALSE(copies.empty());
    for (const Copy& copy : copies) {
        SCOPED_TRACE(copy.name);
        const std::vector<Json> takes = entries_of(clips, "file", copy.name);
        EXPECT_TRUE(was_refused(finished, copy) || !takes.empty());
        const Json sound = entries_of(clips, "file", copy.original).at(0);
        for (const Json& take : takes) {
            // A changed digit can make another sound clip, so its figures can only be held to each other.
            const double speed = take.at("speed").get<double>();
            const double seconds = take.at("seconds").get<double>();
            EXPECT_GT(seconds, 0);
            if (!take.at("inPlace").get<bool>()) {
                EXPECT_NEAR(speed * seconds, take.at("ground").get<double>(), 1e-5 * (1 + speed + seconds));
            }
            // A cut changes no figure that is left.
            if (only_cuts_short(copy.seed) && take.at("notes") == sound.at("notes")) {
                EXPECT_EQ(speed, sound.at("speed"));
            }
        }
    }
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
    EXPECT_EQ(finished.json().at("clips").at(0).at("file"), source_file("recordings/clips/Boy.fbx").string());

    // As a scene, which a preset has read before any worker starts.
    scratch.write("preset.json", R"({"scene": "loop.dae"})");
    scratch.write("framewise.json", R"({"recordings": [{"path": "takes", "preset": "preset.json"}]})");
    scratch.write("takes/a.mp4", "unread");
    const Finished run = run_framewise({"run"}, scratch.folder());
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("loop.dae: damaged"));
}

TEST_F(Damage, ToAVideoIsNamedOrLeavesTheCountRight) {
    std::vector<Path> samples;
    for (const char* name : {"a.mp4", "a.mkv", "a.avi", "a.ts"})
        samples.push_back(record({.swings = {{20, 6}}, .ticks = 40}, scratch / name,
                                 "-c:v libx264 -preset ultrafast -crf 24 -pix_fmt yuv420p"));
    const Finished finished = read_damaged_copies({"hitlag", "--subject", kAttackerBox}, samples, 10);
    EXPECT_THAT(finished.err, Not(HasSubstr("beyond its reader")));
    const Json recordings = finished.json().at("recordings");
    for (const Path& sample : samples)
        EXPECT_EQ(entries_of(recordings, "video", sample).at(0).at("hitlag").at(0).at("ticks"), 6) << sample;
    ASSERT_FALSE(copies.empty());
    for (const Copy& copy : copies) {
        SCOPED_TRACE(copy.name);
        if (was_refused(finished, copy)) continue;
        const Json result = entries_of(recordings, "video", copy.name).at(0);
        if (has_line(finished, "warning", copy)) continue;
        // With no word of damage, the hit is there with its count, or doubted, unless the stream ends before it does.
        for (const Json& event : result.at("hitlag")) {
            EXPECT_LE(event.at("low"), 6);
            EXPECT_GE(event.at("high"), 6);
        }
        EXPECT_TRUE(!result.at("hitlag").empty() || !result.at("doubtful").empty() ||
                    result.at("capture").at("frames") < 27);
    }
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
