#include "pipeline/recording/findings.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/json.h"
#include "core/text.h"

namespace framewise {
namespace {

std::string evidence_text(const Recording& recording, const ActorHitlag& actor, const Hitlag& event) {
    std::string text = fmt::format("frames {} to {}", event.start, event.end);
    if (&actor != &recording.footage.actors.front()) text += ", the victim";
    if (!recording.spec.character.empty() && &actor == &recording.footage.actors.front())
        text += ", " + recording.spec.character;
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

Origin origin_of(const Spec& spec, const Path& project_folder) {
    Origin origin{Source::Recording,
                  "framewise measure" + (spec.published_at.empty() ? "" : ", of " + spec.published_at)};
    for (const Path& file : spec.files) origin.inputs.push_back(input_at(file, project_folder));
    origin.inputs.push_back(input_at(spec.video, project_folder));
    return origin;
}

void add_movement_findings(const Recording& recording, const Origin& origin, const Profile& profile,
                           Findings& findings) {
    const Spec& spec = recording.spec;
    const auto owner_of = [&](Field field) {
        if (info(field).topic == Topic::Stamina) return std::string();
        if (spec.body.empty())
            throw Error(spec.name().string(),
                        fmt::format("it needs a \"body\", to say whose {} this is", name_of(field)));
        return profile.body_named(JsonView::parse(json_quoted(spec.body), spec.name())).name;
    };
    const std::string video = spec.video.filename().string();
    for (const auto& [figure, read, action, first, last] : recording.movement.figures) {
        findings.readings.push_back({figure.field, owner_of(figure.field), figure.estimate, origin,
                                     fmt::format("{} in {}, frames {} to {}, {}{}", action, video, first, last,
                                                 read == "timedRun" ? "timed over " : "", figure.remark)});
        if (read != "timedRun") continue;
        const std::vector<double>& times = recording.footage.frame_seconds;
        const double seconds = times[static_cast<size_t>(last)] - times[static_cast<size_t>(first)];
        const double speed = figure.estimate.value;
        findings.courses.push_back({owner_of(figure.field), figure.field, rounded(speed * seconds, 3),
                                    rounded(seconds, 3), rounded(seconds * *figure.estimate.uncertainty() / speed, 3),
                                    origin.inputs.back().path});
    }
    for (const ReadFailure& failure : recording.failures) {
        for (const FieldInfo& field : all_fields()) {
            const bool is_its =
                field.action == failure.action || (failure.action == "jump" && field.field == Field::Gravity);
            if (is_its && (field.topic == Topic::Stamina) == (failure.read == "meter"))
                findings.gaps.push_back(
                    {field.field, owner_of(field.field), origin, fmt::format("in {}, {}", video, failure.why)});
        }
    }
}

void add_hitlag_findings(const Recording& recording, const Origin& origin, const Path& project_folder,
                         Findings& findings) {
    if (recording.spec.hitlag_reads.empty()) return;
    const std::string owner = relative_text(recording.spec.name(), project_folder);
    const auto lack = [&](const std::string& why) { findings.gaps.push_back({Field::Hitlag, owner, origin, why}); };
    const size_t before = findings.readings.size();
    for (const ActorHitlag& actor : recording.footage.actors) {
        for (const Hitlag& event : actor.events) {
            const std::string evidence = evidence_text(recording, actor, event);
            const Estimate ticks{1.0 * event.count.ticks, event.count.low, event.count.high, true};
            if (event.is_sure()) {
                findings.readings.push_back({Field::Hitlag, owner, ticks, origin, evidence});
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
            findings.readings.push_back({Field::FrameCount, owner, ticks, origin, trials_text(item.count, sheet)});
        } else {
            findings.gaps.push_back({Field::FrameCount, owner, origin,
                                     item.count.trials.empty()
                                         ? "no trial was found"
                                         : "the trials disagree: " + trials_text(item.count, sheet)});
        }
    }
}

}  // namespace framewise
