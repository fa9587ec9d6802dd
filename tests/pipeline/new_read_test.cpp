// A read is one file. This one defines a read that the product lacks, "lit", and follows it to every output.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/json_schema.h"
#include "pipeline/recording/findings.h"
#include "pipeline/recording/results.h"
#include "pipeline/spec/cache_key.h"
#include "pipeline/spec/spec_keys.h"
#include "tests/makers/fight.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

struct LitResult {
    int frames = 0;
};

/// On how many frames a cue is active.
struct LitRead : Read {
    std::string cue;
    int least = 0;

    void request(const Spec& /*spec*/, Needs& needs) const override {
        needs.cues.insert(cue);
        needs.add(Window{});
    }

    void measure(const DecodedPass& /*pass*/, Recording& recording) const override {
        int& frames = recording.results.of<LitResult>().frames;
        for (const auto& [on, off] : recording.footage.cue(cue).spans) frames += off.frame - on.frame;
        if (frames < least) recording.failures.push_back({"lit", "it is too seldom lit"});
    }
};

std::string lit_text(const Recording& recording) {
    return std::to_string(recording.results.of<LitResult>().frames);
}

ReadKind lit_read() {
    return {
        .name = "lit",
        .help = "Counts the frames on which a cue is active.",
        .keys = {{"cue", schema::text(), "The cue.", schema::required()},
                 {"atLeast", schema::integer_from(0), "Fewer frames are a failure.", schema::by_default("1")},
                 {"legend", file_type(), "A file that bears on the result."}},
        .parse = [](const KeyedJson& entry, const ReadContext& context) -> std::shared_ptr<const Read> {
            const auto read = std::make_shared<LitRead>();
            read->cue = cue_named(entry.at("cue"), context.spec);
            read->least = entry.at("atLeast").integer();
            return read;
        },
        .add_json = [](const Recording& recording, Json& json) { json["lit"] = lit_text(recording); },
        .add_rows = [](const Recording& recording,
                       std::vector<ResultRow>& rows) { rows.push_back({.kind = "lit", .value = lit_text(recording)}); },
        .add_lines = [](const Recording& recording,
                        Printout& printout) { printout.details.emplace_back("Lit on " + lit_text(recording)); },
        .draw = [](const Recording& recording,
                   const EvidenceSink& sink) { sink.take("lit.txt", "", lit_text(recording)); },
        .summarize = [](const Recording& recording,
                        RecordingSummary& summary) { summary.kept["lit"] = lit_text(recording); },
        .add_findings =
            [](const MeasuredTake& take, Findings& findings) {
                findings.readings.push_back(
                    {frame_count_field(), "lit", {std::stod(take.summary.kept.at("lit"))}, take.origin, ""});
            },
    };
}

SpecFormat format_with_lit() {
    std::vector<ReadKind> kinds = built_in_spec_format().kinds;
    kinds.push_back(lit_read());
    return SpecFormat(kinds);
}

class ANewRead : public testing::Test {
protected:
    [[nodiscard]] SpecLayers layers_with(const std::string& read) const {
        SpecLayers layers;
        layers.format = &format;
        layers.add(
            JsonView::parse(std::string("{") + kHudCues + R"(, "measure": [)" + read + "]}", scratch / "a.json"));
        return layers;
    }

    [[nodiscard]] Spec spec_with(const std::string& read) const { return spec_for(layers_with(read), video, video); }

    Scratch scratch;
    Path video = scratch / "a.mp4";
    SpecFormat format = format_with_lit();
};

TEST_F(ANewRead, IsMeasuredAndReachesEveryOutput) {
    record({.swings = {}, .ticks = 60, .hud = Hud{.press = {{10, 14}, {30, 37}}}}, video);
    const Recording recording = measure_recording(spec_with(R"({"read": "lit", "cue": "press", "atLeast": 12})"), {});

    const Json json = recording_json(recording);
    EXPECT_EQ(json.at("lit"), "11");
    EXPECT_EQ(json.at("failures").dump(), R"([{"read":"lit","why":"it is too seldom lit"}])");
    EXPECT_EQ(json.at("cues").size(), 1) << "Only the cue that it asked for is read.";
    EXPECT_THAT(recording_text(recording), HasSubstr("\nLit on 11\n"));
    const std::vector<ResultRow> rows = result_rows(recording);
    ASSERT_EQ(rows.size(), 2);
    EXPECT_EQ(rows[0].value, "11");
    EXPECT_EQ(rows[1].record_again, "it is too seldom lit");

    std::map<std::string, std::string> files;
    draw_evidence(recording, {[&](const std::string& name, const std::string&, const std::string& bytes) {
                      files[name] = bytes;
                  }});
    EXPECT_EQ(files["lit.txt"], "11");

    Findings findings;
    add_recording_findings({RecordingJob{video}, 0, summary_of(recording), {}, scratch.folder()},
                           *recording.spec.profile, findings, format);
    ASSERT_EQ(findings.readings.size(), 1);
    EXPECT_EQ(findings.readings[0].estimate.value, 11);
}

TEST_F(ANewRead, HasItsKeysCheckedPublishedAndCached) {
    const auto fault_in = [&](const std::string& read) { return error_of([&] { (void)spec_with(read); }); };
    EXPECT_THAT(fault_in(R"({"read": "litt"})"), HasSubstr(R"(did you mean "lit")"));
    EXPECT_THAT(fault_in(R"({"read": "lit", "atLest": 1})"), HasSubstr(R"(did you mean "atLeast")"));
    EXPECT_THAT(fault_in(R"({"read": "lit", "cue": "press", "atLeast": -1})"), HasSubstr("expected a number from 0"));
    EXPECT_THAT(json_schema("", format.type).dump(), HasSubstr("Fewer frames are a failure."));

    const SpecLayers layers = layers_with(R"({"READ": "Lit", "cue": "press", "ATLEAST": "2", "legend": "a.txt"})");
    EXPECT_EQ(schema::respelled(layers.views[0], format.type).at("measure").dump(),
              R"([{"read":"lit","cue":"press","atLeast":2,"legend":"a.txt"}])");

    ResultCache cache(scratch / "cache", false);
    scratch.write("a.mp4", "frames");
    scratch.write("a.txt", "one");
    const std::string before = spec_cache_key(layers, video, cache);
    scratch.write("a.txt", "another");
    EXPECT_NE(spec_cache_key(layers, video, cache), before);
}

}  // namespace
}  // namespace framewise
