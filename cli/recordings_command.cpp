#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/recording_output.h"
#include "cli/terminal.h"
#include "core/text.h"

namespace framewise {
namespace {

/// Named after the video, with a number where two share a name.
Path evidence_prefix(const Path& folder, const Path& video, std::set<std::string>& used) {
    std::string name = video.stem().string();
    for (int number = 2; !used.insert(lower(name)).second; ++number)
        name = fmt::format("{}-{}", video.stem().string(), number);
    return folder / name;
}

void measure_all(const std::vector<Spec>& specs, const RecordingsArguments& arguments, bool json,
                 Diagnostics& diagnostics) {
    if (!arguments.annotate.empty() && (specs.size() > 1 || extension_of(arguments.annotate) != ".mp4")) {
        throw Error(arguments.annotate, "--annotate writes one .mp4, of one recording");
    }
    Json results = Json::array();
    std::set<std::string> evidence_names;
    for (const Spec& spec : specs) {
        diagnostics.attempt([&] {
            const Recording recording = measure_recording(spec, diagnostics);
            results.push_back(recording_json(recording));
            if (!json) print_recording(recording);
            if (recording.actors.empty()) return;
            if (!arguments.evidence.empty())
                write_evidence(recording, evidence_prefix(arguments.evidence, spec.video, evidence_names));
            if (!arguments.annotate.empty()) write_annotated(recording, arguments.annotate);
        });
    }
    if (json) print_json({{"recordings", results}});
}

std::optional<Mark> mark_from(const std::vector<double>& box, int frame) {
    if (box.empty()) return std::nullopt;
    return Mark{frame, {box.at(0), box.at(1), box.at(2), box.at(3)}};
}

}  // namespace

void measure_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    std::vector<Spec> specs;
    for (const std::string& path : arguments.paths) {
        for (Spec& spec : read_specs(path, diagnostics)) specs.push_back(std::move(spec));
    }
    if (specs.empty() && diagnostics.errors.empty())
        diagnostics.errors.push_back({arguments.paths.front(), "there is no spec here"});
    measure_all(specs, arguments, json, diagnostics);
}

void hitlag_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    std::vector<Spec> specs;
    for (const std::string& path : arguments.paths) {
        diagnostics.attempt([&] {
            for (const Path& video : find_videos(path)) {
                specs.push_back({.video = video,
                                 .game_fps = arguments.game_fps,
                                 .subject = mark_from(arguments.subject, arguments.frame),
                                 .victim = mark_from(arguments.victim, arguments.frame),
                                 .hitlag_reads = {HitlagRead{}}});
            }
        });
    }
    measure_all(specs, arguments, json, diagnostics);
}

}  // namespace framewise
