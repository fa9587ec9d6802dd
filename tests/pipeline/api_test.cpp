#include <fmt/core.h>
#include <gmock/gmock.h>

#include "pipeline/api/attacks.h"
#include "pipeline/api/changes.h"
#include "pipeline/api/clips.h"
#include "pipeline/api/engines.h"
#include "pipeline/api/sheets.h"
#include "pipeline/api/videos.h"
#include "tests/makers/fight.h"
#include "tests/makers/unity_text.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise::api {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

InputFile in_memory(const Path& name, const std::string& bytes) {
    return InputFile::from_memory(name, bytes);
}

InputFile copy_in_memory(const Path& name, const Path& file) {
    return in_memory(name, read_bytes(file, 100 * kMebibyte));
}

GameProfile hopper() {
    return GameProfile(in_memory("hopper.json", R"({"extends": "basic", "bodies": {"Hero": {}},
        "actions": {"roll": {"seconds": 3, "inputs": [{"at": 0.5, "press": ["roll"]}]},
                    "hop": {"seconds": 3, "inputs": [{"at": 0.5, "press": ["hop"]}]}},
        "fields": {"rollDistance": {"action": "roll", "figure": "ground"},
                   "hopHeight": {"action": "hop", "figure": "apex"}}})"));
}

/// The kind of what the call throws, and the file that it names.
std::pair<ErrorKind, std::string> thrown_by(const std::function<void()>& call) {
    try {
        call();
    } catch (const TypedError& error) {
        return {error.kind(), error.problem().file};
    }
    return {{}, "nothing was thrown"};
}

/// It does nothing but roll, that far in half a second.
Engine roller(double metres) {
    return [metres](const std::vector<Trial>& trials, double step_seconds) {
        std::vector<Trace> traces;
        for (const Trial& trial : trials) {
            Trace& trace = traces.emplace_back(Trace{.unsupported = trial.needs != std::vector<std::string>{"roll"}});
            for (int step = 0; step < trial.steps && !trace.unsupported; ++step) {
                const double seconds = (step + 1 - trial.other_buttons.begin()->first) * step_seconds;
                trace.position.push_back(trial.start + Vec3{0, 0, -metres * std::clamp(2 * seconds, 0.0, 1.0)});
            }
        }
        return traces;
    };
}

TEST(Library, MeasuresAClipFromAPathOrFromMemoryWithOrWithoutWorkers) {
    const Scratch scratch;
    const std::string text = unity_humanoid_clip("Run", 3, 0.5);
    for (const unsigned jobs : {0U, 2U}) {
        const ClipResults results =
            measure_clips({scratch.write("Run.anim", text), in_memory("mine/Run.anim", text)}, {.work = {jobs}});
        EXPECT_TRUE(results.ok());
        ASSERT_EQ(results.clips.size(), 2);
        EXPECT_EQ(results.clips[1].file, "mine/Run.anim");
        for (const Clip& clip : results.clips) {
            EXPECT_NEAR(clip.speed, 6, 1e-6);
            EXPECT_EQ(clip.unit, LengthUnit::Normalised);
            EXPECT_THAT(clip.notes, testing::Contains(HasSubstr("normalised units")));
        }
    }
}

TEST(Library, GivesEachBadClipAnErrorOfItsKindAndReadsTheRest) {
    const Scratch scratch;
    std::filesystem::resize_file(scratch.write("huge.fbx", "x"), 2048 * kMebibyte);
    const ClipResults results =
        measure_clips({scratch / "absent.fbx", in_memory("junk.fbx", "junk"), scratch / "huge.fbx",
                       in_memory("Run.anim", unity_humanoid_clip("Run", 3, 0.5))});
    std::vector<ErrorKind> kinds;
    for (const TypedError& error : results.errors) kinds.push_back(error.kind());
    ASSERT_THAT(kinds, ElementsAre(ErrorKind::NotFound, ErrorKind::BadInput, ErrorKind::OverLimit));
    EXPECT_EQ(results.errors[1].problem().file, "junk.fbx");
    EXPECT_EQ(results.clips.size(), 1);
    EXPECT_FALSE(results.ok());
}

TEST(Library, ReadsAProfilesOwnFieldOffAClipOrSaysWhyNot) {
    const InputFile clip = in_memory("Take 7.anim", unity_humanoid_clip("Take", 3, 0.5));
    const ClipResults results = measure_clips({clip}, {.scale = 0.9, .profile = hopper(), .action = "roll"});
    ASSERT_EQ(results.fields.size(), 1);
    EXPECT_EQ(results.fields[0].body + " " + results.fields[0].field + " " + results.fields[0].unit,
              "Hero rollDistance m");
    EXPECT_NEAR(results.fields[0].value, 2.7, 1e-6);

    const ClipResults unscaled = measure_clips({clip}, {.profile = hopper(), .action = "roll"});
    EXPECT_TRUE(unscaled.fields.empty());
    ASSERT_EQ(unscaled.missing.size(), 1);
    EXPECT_THAT(unscaled.missing[0].why, HasSubstr("human scale"));
    EXPECT_THAT(measure_clips({clip}, {.profile = hopper()}).warnings.at(0).cause, HasSubstr("no clip gives a field"));
    EXPECT_THAT(measure_clips({clip}, {.profile = hopper(), .action = "roll", .clip = "Tale"}).failures.at(0).cause,
                HasSubstr("did you mean \"Take\""));
}

TEST(Library, RefusesBadProfilesAndSettingsByKind) {
    EXPECT_EQ(thrown_by([] { GameProfile(in_memory("mine.json", R"({"feilds": {}})")); }),
              std::pair(ErrorKind::BadProfile, std::string("mine.json")));
    EXPECT_EQ(thrown_by([] { GameProfile("basik"); }).first, ErrorKind::BadProfile);
    EXPECT_EQ(thrown_by([] { GameProfile("absent.json"); }).first, ErrorKind::NotFound);
    for (const ClipSettings& settings : {ClipSettings{.scale = NAN},
                                         {.up = "w"},
                                         {.action = "roll"},
                                         {.profile = hopper(), .action = "rol"},
                                         {.profile = GameProfile("genshin"), .action = "run"}})
        EXPECT_EQ(thrown_by([&] { (void)measure_clips({"a.fbx"}, settings); }).first, ErrorKind::BadArgument);
    for (const SheetSettings& settings :
         {SheetSettings{.clock = 0}, {.clock = 7}, {.convention = {"late"}}, {.string = {"Jab", "Jib"}}})
        EXPECT_EQ(thrown_by([&] {
                      (void)measure_sheet(in_memory("a.csv", "Move,Startup,Recovery\nJab,4,8\n"), settings);
                  }).first,
                  ErrorKind::BadArgument);
}

TEST(Library, CountsAVideoAsTheCommandDoes) {
    const Scratch scratch;
    const Path video = record({.swings = {{30, 6}}, .ticks = 60}, scratch / "fight.mp4");
    const VideoResults bare =
        measure_hitlag(copy_in_memory("fight.mp4", video), {.subject = ActorBox{150, 95, 90, 130}});
    ASSERT_EQ(bare.hitlag.size(), 1);
    EXPECT_EQ(std::pair(bare.hitlag[0].start, bare.hitlag[0].ticks.value), std::pair(30, 6));
    const std::string printed =
        run_framewise({"hitlag", "fight.mp4", "--subject", kAttackerBox, "--json"}, scratch.folder()).out;
    EXPECT_THAT(join(split(printed, " \n"), ""), HasSubstr(join(split(bare.json, " \n"), "")));

    const auto spec = [](const std::string& read) {
        return in_memory("spec.json",
                         fmt::format(R"({{"subject": {{"box": [{}]}}, "measure": [{}]}})", kAttackerBox, read));
    };
    const VideoResults counted =
        measure_video(video, spec(R"({"read": "count", "name": "wind-up", "from": {"frame": 10}, "to": "hitlag"})"));
    ASSERT_EQ(counted.counts.size(), 1);
    EXPECT_EQ(counted.counts[0].ticks.value().value, 20);

    const InputFile hitlag = spec(R"({"read": "hitlag"})");
    EXPECT_EQ(thrown_by([&] { (void)measure_video(video, spec(R"({"read": "hitlog"})")); }),
              std::pair(ErrorKind::BadSpec, std::string("spec.json")));
    EXPECT_EQ(thrown_by([&] { (void)measure_video(in_memory("junk.mp4", "junk"), hitlag); }),
              std::pair(ErrorKind::BadInput, std::string("junk.mp4")));
    EXPECT_EQ(thrown_by([&] { (void)measure_video(scratch / "absent.mp4", hitlag); }).first, ErrorKind::NotFound);
}

TEST(Library, ReadsAProfilesOwnFieldOffAVideo) {
    const std::string jump = read_bytes(source_file("recordings/takes/jump.json"), kMebibyte);
    const InputFile spec =
        in_memory("hop.json", with_replaced(with_replaced(jump, "\"jump\"", "\"hop\""), "MediumFemale", "Hero"));
    const Path video = source_file("recordings/takes/jump.mp4");
    const VideoResults results = measure_video(video, spec, {hopper()});
    ASSERT_EQ(results.fields.size(), 1);
    EXPECT_EQ(results.fields[0].field, "hopHeight");
    EXPECT_NEAR(results.fields[0].value, 1.25, 0.05);
    EXPECT_EQ(thrown_by([&] { (void)measure_video(video, spec); }).first, ErrorKind::BadSpec);
}

TEST(Library, WorksASheetOutAndComparesTwo) {
    const std::string text =
        "Move,Startup,Active,Recovery,Blockstun,Colour\nJab,4,2,8,9,red\nSweep,9,3(2)3,30,12,blue\n";
    const SheetResults results = measure_sheet(in_memory("ryu.csv", text), {.convention = {"recovery"}});
    ASSERT_EQ(results.moves.size(), 2);
    EXPECT_EQ(results.moves[0].on_block, 1);
    EXPECT_EQ(results.moves[0].total, 14);
    EXPECT_EQ(results.moves[1].active, std::nullopt);
    EXPECT_EQ(results.moves[1].cells.at("active"), "3(2)3");
    EXPECT_EQ(results.moves[1].safety, BlockSafety::Punishable);
    EXPECT_EQ(results.moves[1].punished_by.value().at(0).name, "Jab");
    EXPECT_THAT(results.ignored_columns, ElementsAre("Colour"));
    EXPECT_THAT(results.json, testing::Not(HasSubstr("framewise-")));

    const Change change =
        compare_files(in_memory("ryu.csv", text), in_memory("ryu.csv", with_replaced(text, "Jab,4", "Jab,5")))
            .changes.at(0);
    EXPECT_EQ(fmt::format("{} {} {} {}", change.owner, change.field, change.before.value(), change.after.value()),
              "Jab startup 4 5");
}

TEST(Library, PredictsHitlagByTheProfilesFormula) {
    const Attack attack =
        read_attacks(in_memory("attacks.csv", "name,hitHaltTime,canBeDefenseHalt\nN1,0.03,true\n")).attacks.at(0);
    EXPECT_EQ(predict_ticks(attack, false, hitlag_clock(GameProfile("genshin"))), 6);
    EXPECT_EQ(predict_ticks(attack, false, hitlag_clock(GameProfile("basic"))), 2);
}

TEST(Library, RecordsAnEngineUnderItsOwnProfileAndCatchesItsDrift) {
    const RecordResults recorded = record_controller(hopper(), roller(2), {.rate = 120});
    EXPECT_TRUE(recorded.ok());
    ASSERT_EQ(recorded.fields.size(), 1);
    EXPECT_NEAR(recorded.fields[0].value, 2, 0.01);
    EXPECT_THAT(recorded.warnings,
                testing::Contains(testing::Field(&Problem::cause, HasSubstr("runSpeed is not recorded"))));
    EXPECT_FALSE(record_controller(hopper(), roller(2), {.required = {"runSpeed"}}).ok());

    const InputFile table = in_memory("feel.json", recorded.table);
    EXPECT_TRUE(check_controller(table, roller(2)).ok());
    const CheckResults drifted = check_controller(table, roller(2.1), {.profile = hopper()});
    ASSERT_EQ(drifted.checks.size(), 1);
    EXPECT_EQ(drifted.checks[0].verdict, CheckVerdict::Fail);
    EXPECT_THAT(drifted.failures.at(0).text(), testing::StartsWith("feel.json: Hero rollDistance"));
    EXPECT_TRUE(check_controller(table, roller(2.1), {.tolerance = 0.1}).ok());
    EXPECT_EQ(
        compare_files(table, in_memory("new.json", record_controller(hopper(), roller(2.1)).table)).changes.at(0).after,
        2.1);
}

TEST(Library, PublicHeadersIncludeOnlyEachOtherAndTheStandardLibrary) {
    const std::string install = read_bytes(source_file("cmake/Install.cmake"), kMebibyte);
    const size_t start = install.find("set(public_headers");
    std::vector<std::string> headers = split(install.substr(start, install.find(')', start) - start), " \n");
    headers.erase(headers.begin());
    ASSERT_THAT(headers, testing::Contains("pipeline/api/clips.h"));
    for (const std::string& header : headers) {
        for (const std::string& line : split(read_bytes(source_file(header), kMebibyte), "\n")) {
            if (!line.starts_with("#include")) continue;
            const std::string name = split(line, "<>\"").at(1);
            EXPECT_TRUE(is_identifier(name) || std::ranges::count(headers, name) == 1) << header << ": " << line;
        }
    }
}

}  // namespace
}  // namespace framewise::api
