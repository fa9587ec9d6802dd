#include "mark/outcomes.h"

#include <algorithm>
#include <array>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/take_name.h"
#include "core/text.h"
#include "mark/drawing_json.h"
#include "pipeline/batch/packing.h"
#include "pipeline/recording/results.h"
#include "pipeline/spec/cache_key.h"

namespace framewise {
namespace {

constexpr std::array<std::string_view, 6> kKeysBesideThePass{"corrections", "measure", "items",
                                                             "character",   "body",    "reviewed"};

/// A count between two given frames needs only the hitlag, as a read of the whole video's hitlag does.
std::string reads_key(const SpecLayers& layers, const Path& video) {
    const auto [reads, is_by_name] = chosen_reads(layers, take_name(video).shown);
    const std::string hitlag = R"({"read":"hitlag"})";
    std::set<std::string> texts;
    if (!reads && !is_by_name) texts = {hitlag};
    if (!reads && !is_by_name && layers.find("cues")) texts.insert(R"({"read":"cues"})");
    for (const JsonView& read : reads ? reads->items() : std::vector<JsonView>{}) {
        const auto is_given = [&](const char* end) { return read.find(end) && read.at(end).find("frame"); };
        Json plain = read.raw();
        for (const char* key : {"name", "outcome", "pool"}) {
            if (plain.is_object()) plain.erase(key);
        }
        texts.insert(is_given("from") && is_given("to") && !read.find("frames") ? hitlag : json_line(plain));
    }
    return join({texts.begin(), texts.end()}, "");
}

}  // namespace

std::string pass_key_of(const RecordingJob& job) {
    std::string whole;
    Diagnostics().attempt([&] {
        const SpecLayers layers = job.layers();
        std::string key = job.video.generic_string() + reads_key(layers, job.video);
        for (const JsonView& layer : layers.views) {
            for (const JsonView& member : layer.members()) {
                const bool is_beside = std::ranges::count(kKeysBesideThePass, lower(member.key())) > 0;
                key += is_beside ? "" : member.key() + json_line(member.raw());
            }
        }
        // It may have been learned again since.
        if (const auto learned = layers.find("learned")) key += sha256_of_file(learned->path());
        whole = key;
    });
    return whole;
}

Recording Outcomes::measure(const RecordingJob& job, const Progress& progress, bool keeps_the_pass) {
    const Spec spec = job.spec();
    const std::string key = pass_key_of(job);
    if (key.empty() || (key != pass_key_ && !keeps_the_pass)) return measure_recording(spec, progress);
    if (std::exchange(pass_key_, key) != key) pass_.reset();
    return measure_recording(spec, progress, &pass_);
}

TakeOutcome Outcomes::of(const RecordingJob& job, const Progress& progress, bool keeps_the_pass) {
    const std::string label = relative_text(job.name(), folder_);
    // One entry a take, so that the folder does not grow with each correction.
    const std::string place = cache_.key_for("page " + label);
    const std::string key =
        sha256_of_text(spec_cache_key(job.layers(), job.video, cache_) + job.video.generic_string());
    const std::optional<std::string> known = cache_.result(place);
    Bundle parts = known ? unpacked<Bundle>(*known) : Bundle{};
    if (parts["key"] != key) {
        const Recording recording = measure(job, progress, keeps_the_pass);
        Json result = recording_json(recording);
        if (!recording.truncation.empty()) result["warnings"].push_back(recording.truncation);
        parts = {{"key", key},
                 {"summary", packed(summary_of(recording))},
                 {"result", json_line(result)},
                 {"drawing", json_line(drawing_json(recording))},
                 {"cells", json_line(result_cells({job.video, label}, result_rows(recording)))}};
        cache_.store(place, packed(parts), "");
        cache_.remember_hashes();
    }
    return {unpacked<RecordingSummary>(parts["summary"]), parts["result"], parts["drawing"],
            Json::parse(parts["cells"]).get<CsvCells>()};
}

}  // namespace framewise
