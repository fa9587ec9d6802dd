#include "pipeline/recording/findings.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/json.h"
#include "core/text.h"

namespace framewise {
namespace {

std::string evidence_text(const RecordingSummary& recording, const ActorEvents& actor, const Hitlag& event) {
    std::string text = fmt::format("frames {} to {}", event.start, event.end);
    if (&actor != &recording.actors.front()) text += ", the victim";
    if (!recording.character.empty() && &actor == &recording.actors.front()) text += ", " + recording.character;
    if (event.corrected) text += ", corrected in the spec";
    if (event.count.touches_fault) text += ", across a fault in the capture";
    for (const Prediction& prediction : recording.predictions) {
        if (prediction.start != event.start || prediction.counted != event.count.ticks) continue;
        text += fmt::format(", {} predicted{}{}", prediction.agrees ? "as" : "not as",
                            prediction.attack.empty() ? "" : " for " + prediction.attack,
                            prediction.poise_broken.value_or(false) ? " with poise broken" : "");
    }
    return text;
}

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
    if (summary.uses_attack_table) files.push_back(layers.find("attacks")->path());
    files.push_back(job.video);
    for (const Path& file : files) origin.inputs.push_back(cache.input_at(file, project_folder));
    return origin;
}

std::string exhibit_of_take(size_t index, const std::string& name) {
    return fmt::format("{}/{}", index, name);
}

void add_movement_findings(const MeasuredTake& take, const Profile& profile, Findings& findings) {
    const RecordingSummary& recording = take.summary;
    const Origin& origin = take.origin;
    const auto owner_of = [&](const FieldSpec& field) {
        if (field.topic == Topic::Stamina) return std::string();
        if (recording.body.empty() && profile.bodies.size() == 1) return profile.bodies.front().name;
        if (recording.body.empty())
            throw Error(take.job.name().string(),
                        fmt::format("it needs a \"body\", to say whose {} this is", field.name));
        return profile.body_named(JsonView::parse(json_quoted(recording.body), take.job.name())).name;
    };
    const std::string video = take.job.video.filename().string();
    for (const auto& [field, estimate, remark, read, action, frames, seconds] : recording.figures) {
        const bool is_timed = read == "timedRun";
        findings.readings.push_back({field, owner_of(field), estimate, origin,
                                     fmt::format("{} in {}, frames {} to {}, {}{}", action, video, frames.start,
                                                 frames.end, is_timed ? "timed over " : "", remark)});
        if (is_timed) {
            findings.courses.push_back(
                {owner_of(field), field, rounded(estimate.value * seconds, 3), rounded(seconds, 3),
                 rounded(seconds * *estimate.uncertainty() / estimate.value, 3), origin.inputs.back().path});
        } else {
            findings.readings.back().exhibits = {
                exhibit_of_take(take.index, read == "meter" ? kMeterExhibit : kMotionExhibit)};
        }
    }
    for (const ReadFailure& failure : recording.failures) {
        const bool is_of_the_meter = failure.read == "meter";
        for (const FieldSpec& field : profile.fields_of(is_of_the_meter ? Topic::Stamina : Topic::Locomotion)) {
            if (field.action == failure.action || std::ranges::count(field.also, failure.action) > 0)
                findings.gaps.push_back({field, owner_of(field), origin, fmt::format("in {}, {}", video, failure.why)});
        }
    }
}

void add_hitlag_findings(const MeasuredTake& take, const Path& project_folder, Findings& findings) {
    const RecordingSummary& recording = take.summary;
    const Origin& origin = take.origin;
    if (!recording.reads_hitlag) return;
    const std::string owner = relative_text(take.job.name(), project_folder);
    const auto lack = [&](const std::string& why) { findings.gaps.push_back({hitlag_field(), owner, origin, why}); };
    const size_t before = findings.readings.size();
    for (const ActorEvents& actor : recording.actors) {
        for (const Hitlag& event : actor.events) {
            const std::string evidence = evidence_text(recording, actor, event);
            const Estimate ticks{1.0 * event.count.ticks, event.count.low, event.count.high, true};
            if (event.is_sure()) {
                findings.readings.push_back({hitlag_field(),
                                             owner,
                                             ticks,
                                             origin,
                                             evidence,
                                             false,
                                             {exhibit_of_take(take.index, hitlag_exhibit(actor.role, event.start))}});
            } else {
                lack(fmt::format("{}, doubtful because {}", evidence, event.doubt));
            }
        }
        for (const int frame : actor.struck) lack(fmt::format("the event at frame {}, struck in the spec", frame));
    }
    if (findings.readings.size() == before) lack("no hitlag was found");
}

void add_count_findings(const CountSheet& sheet, const std::vector<Origin>& origins, Findings& findings) {
    for (const SheetItem& item : sheet.items) {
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
                findings.readings.back().exhibits.push_back(
                    exhibit_of_take(trial.take, trial_exhibit(item.count, trial)));
        } else {
            findings.gaps.push_back({frame_count_field(), owner, origin,
                                     item.count.trials.empty()
                                         ? "no trial was found"
                                         : "the trials disagree: " + trials_text(item.count, sheet)});
        }
    }
}

}  // namespace framewise
