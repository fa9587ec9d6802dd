#include "pipeline/recording/findings.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/json.h"
#include "core/text.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

std::string trials_text(const Count& count, const CountSheet& sheet) {
    std::vector<std::string> trials;
    for (const CountTrial& trial : count.trials) {
        std::vector<std::string> remarks = trial.flags();
        if (trial.corrected) remarks.emplace_back("corrected in the spec");
        remarks.insert(remarks.begin(),
                       fmt::format("{} in {}, frames {} to {}", trial.count.ticks,
                                   sheet.takes[trial.take].video.filename().string(), trial.from, trial.to));
        trials.push_back(join(remarks, ", "));
    }
    if (count.figure == "hitlag") return join(trials, "; ");
    return fmt::format("{} to {}: {}", event_text(count.from), event_text(count.to), join(trials, "; "));
}

}  // namespace

Origin origin_of(const RecordingJob& job, const RecordingSummary& summary, const Path& project_folder,
                 ResultCache& cache) {
    Origin origin{Source::Recording,
                  "framewise measure" + (summary.published_at.empty() ? "" : ", of " + summary.published_at)};
    const SpecLayers layers = job.layers();
    std::vector<Path> files = layers.files();
    for (const NamedFile& file : layers.named_files()) {
        // A preset may name a table of attacks that few of its takes use.
        if (file.key != "attacks" || summary.uses_attack_table) files.push_back(file.path);
    }
    files.push_back(job.video);
    for (const Path& file : files) origin.inputs.push_back(cache.input_at(file, project_folder));
    return origin;
}

std::string exhibit_of_take(size_t index, const std::string& name) {
    return fmt::format("{}/{}", index, name);
}

void add_recording_findings(const MeasuredTake& take, const Profile& profile, Findings& findings,
                            const SpecFormat& format) {
    format.call_each(&ReadKind::add_findings, take, findings);
    const RecordingSummary& recording = take.summary;
    const Origin& origin = take.origin;
    const auto owner_of = [&](const FieldSpec& field) {
        if (field.topic == Topic::Stamina) return std::string();
        if (recording.body.empty() && profile.bodies.size() == 1) return profile.bodies.front().name;
        if (recording.body.empty())
            throw Error(take.job.name().generic_string(),
                        fmt::format("it needs a \"body\", to say whose {} this is", field.name));
        return profile.body_named(JsonView::parse(json_quoted(recording.body), take.job.name())).name;
    };
    const std::string video = take.job.video.filename().string();
    for (const SummaryFigure& figure : recording.figures) {
        findings.readings.push_back({figure.field, owner_of(figure.field), figure.estimate, origin,
                                     fmt::format("{} in {}, frames {} to {}, {}", figure.action, video,
                                                 figure.frames.start, figure.frames.end, figure.remark)});
        if (const auto complete = format.find(figure.read)->complete_reading) complete(take, figure, findings);
    }
    for (const ReadFailure& failure : recording.failures) {
        if (failure.action.empty()) continue;
        for (const FieldSpec& field : profile.fields_of(format.find(failure.read)->topic)) {
            if (field.action == failure.action || std::ranges::count(field.also, failure.action) > 0)
                findings.gaps.push_back({field, owner_of(field), origin, fmt::format("in {}, {}", video, failure.why)});
        }
    }
}

void add_item_findings(const CountSheet& sheet, const SheetItem& item, const std::vector<Origin>& origins,
                       Findings& findings) {
    Origin origin = origins[item.takes.front()];
    for (const size_t take : item.takes)
        origin.inputs.insert(origin.inputs.end(), origins[take].inputs.begin(), origins[take].inputs.end());
    std::ranges::sort(origin.inputs);
    origin.inputs.erase(std::ranges::unique(origin.inputs).begin(), origin.inputs.end());
    const std::string owner = fmt::format("{}: {}", item.label, item.count.title());
    if (const std::optional<TickCount>& pooled = item.count.pooled) {
        const Estimate ticks{1.0 * pooled->ticks, pooled->low, pooled->high, true};
        findings.readings.push_back({frame_count_field(), owner, ticks, origin, trials_text(item.count, sheet)});
        for (const CountTrial& trial : item.count.trials)
            findings.readings.back().exhibits.push_back(exhibit_of_take(trial.take, trial_exhibit(item.count, trial)));
    } else {
        findings.gaps.push_back({frame_count_field(), owner, origin,
                                 item.count.trials.empty() ? "no trial was found"
                                                           : "the trials disagree: " + trials_text(item.count, sheet)});
    }
}

}  // namespace framewise
