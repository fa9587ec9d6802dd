#include "locomotion/table/clip_readings.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/table/clip_figures.h"
#include "locomotion/table/clip_names.h"
#include "measure/clip/root_motion.h"

namespace framewise {
namespace {

/// Independent readers of one file agree within this share, as do two characters' scales within a body type.
constexpr double kClipUncertainty = 0.002;
/// Unity's own average agrees with the speed from a clip's ends within about this share.
constexpr double kRecordedSpeedUncertainty = 0.01;
constexpr double kFootSpeedUncertainty = 0.05;
/// Avatars whose human scales differ by more than this share are not of one body type.
constexpr double kMostScaleSpread = 0.05;

constexpr const char* kMethod = "framewise clips";

Path folder_of(const ClipSource& source) {
    return Path(source.input.path).parent_path();
}
std::string stem_of(const ClipSource& source) {
    return Path(source.input.path).stem().string();
}

struct NamedClip {
    const ClipSource* source;
    const RootTrack* track;
};

/// Metres to one of a clip's units.
struct Scale {
    double factor = 1;
    double uncertainty = 0;  ///< As a share of the factor.
    std::string origin{};
    std::vector<Input> inputs{};
};

class ClipReader {
public:
    ClipReader(const Profile& profile, const std::vector<ClipSource>& sources, std::vector<Problem>& warnings)
        : profile_(profile), sources_(sources), warnings_(warnings) {
        for (const ClipSource& source : sources) {
            for (const RootTrack& track : source.contents.clips) file_clip(source, track);
        }
    }

    Findings read() {
        for (const BodyType& body : profile_.bodies) {
            for (const ClipRule& rule : clip_rules_of(profile_)) read_rule(body, rule);
        }
        std::set<std::string> seen;
        for (const ClipSource& source : sources_) {
            for (const Capsule& capsule : source.contents.capsules) {
                if (capsule.is_body) read_capsule(source, capsule, seen);
            }
        }
        return findings_;
    }

private:
    /// Clips that are assigned to the field's action come first, and then those that are named for it.
    void read_rule(const BodyType& body, const ClipRule& rule) {
        const FieldSpec& field = *profile_.find_field(rule.field);
        const std::string clip = profile_.clip_name(body, rule.clip);
        const auto assigned = assigned_.find({body.name, field.action});
        if (assigned != assigned_.end()) {
            for (const NamedClip& named : assigned->second)
                read_field(body, rule,
                           named.source->contents.clips.size() == 1 ? stem_of(*named.source) : named.track->name,
                           named);
        } else if (clips_.contains(clip) && (rule.is_declared || profile_.clip_rules.empty())) {
            for (const NamedClip& named : clips_.at(clip)) read_field(body, rule, clip, named);
        } else if (rule.is_declared) {
            findings_.gaps.push_back({field, body.name, {Source::Clip, kMethod}, "there is no clip " + clip});
        }
    }

    void file_clip(const ClipSource& source, const RootTrack& track) {
        bool is_assigned = false;
        for (const ClipAssignment& assignment : source.assignments) {
            if (!assignment.take.empty() && assignment.take != track.name) continue;
            assigned_[{assignment.body, assignment.action}].push_back({&source, &track});
            for (const std::string& note : track.notes) warn(source, note);
            is_assigned = true;
        }
        if (is_assigned) return;
        const std::optional<std::string> by_take = profile_clip_in(profile_, track.name);
        const std::optional<std::string> by_file =
            source.contents.clips.size() == 1 ? profile_clip_in(profile_, stem_of(source)) : std::nullopt;
        if (by_file && by_take && by_file != by_take) {
            warn(source, fmt::format("its clip is named {}; it is read as {}, by the file's name", *by_take, *by_file));
        }
        if (!by_file && !by_take) {
            if (source.contents.clips.size() > 1 && profile_clip_in(profile_, stem_of(source))) {
                warn(source, "it is named as a body's clip but holds several clips; name the clip instead");
            }
            return;
        }
        std::vector<NamedClip>& known = clips_[by_file ? *by_file : *by_take];
        // A copy of a file is not a second measurement.
        const auto is_copy = [&](const NamedClip& other) {
            return other.source->input.sha256 == source.input.sha256 && other.track->name == track.name &&
                   other.track->seconds == track.seconds &&
                   length(other.track->position.back() - track.position.back()) == 0;
        };
        if (std::ranges::any_of(known, is_copy)) return;
        known.push_back({&source, &track});
        for (const std::string& note : track.notes) warn(source, note);
    }

    void warn(const ClipSource& source, const std::string& cause) {
        const auto is_same = [&](const Problem& other) {
            return other.file == source.input.path && other.cause == cause;
        };
        if (std::ranges::none_of(warnings_, is_same)) warnings_.push_back({source.input.path, cause});
    }

    [[nodiscard]] const BodyType* owner_of(const ClipSource& source, const std::string& name) const {
        if (profile_.bodies.size() == 1) return &profile_.bodies.front();
        for (const std::string& clue : {name, stem_of(source), folder_of(source).filename().string()}) {
            if (const BodyType* body = body_mentioned_in(profile_, clue)) return body;
        }
        return nullptr;
    }

    [[nodiscard]] bool holds_only_clips_of(const BodyType& body, const Path& folder) const {
        return std::ranges::all_of(clips_, [&](const auto& clip) {
            const auto is_this_clip = [&](const ClipRule& rule) {
                return profile_.clip_name(body, rule.clip) == clip.first;
            };
            return std::ranges::any_of(clip_rules_of(profile_), is_this_clip) ||
                   std::ranges::none_of(clip.second,
                                        [&](const NamedClip& named) { return folder_of(*named.source) == folder; });
        });
    }

    /// From the body's Avatars, those in the clip's own folder before any others.
    std::optional<Scale> scale_from_avatars(const BodyType& body, const Path& folder, bool beside) {
        std::vector<double> scales;
        Scale scale;
        for (const ClipSource& source : sources_) {
            for (const HumanScale& avatar : source.contents.avatars) {
                if (beside && folder_of(source) != folder) continue;
                const BodyType* owner = owner_of(source, avatar.name);
                if (owner == nullptr && beside && holds_only_clips_of(body, folder)) owner = &body;
                if (owner == nullptr && beside) {
                    warn(source,
                         "this Avatar names no body type and lies beside several bodies' clips, so it is not used");
                }
                if (owner != &body) continue;
                scales.push_back(avatar.scale);
                scale.inputs.push_back(source.input);
                scale.origin = scales.size() == 1 ? avatar.name : counted(scales.size(), "Avatar");
            }
        }
        if (scales.empty()) return std::nullopt;
        // The lower of the middle two, so that it is one Avatar's own.
        std::ranges::sort(scales);
        scale.factor = scales[(scales.size() - 1) / 2];
        for (const double other : scales)
            scale.uncertainty = std::max(scale.uncertainty, std::abs(other / scale.factor - 1));
        return scale;
    }

    /// Empty where the clip's lengths cannot be put into metres.
    std::optional<Scale> scale_of(const BodyType& body, const NamedClip& named) {
        if (named.source->scale) return Scale{};
        if (named.track->units != ClipUnits::Normalised)
            return has_suspect_size(*named.track) ? std::nullopt : std::optional(Scale{});
        for (const bool beside : {true, false}) {
            if (auto scale = scale_from_avatars(body, folder_of(*named.source), beside)) return scale;
        }
        return body.human_scale ? std::optional(Scale{*body.human_scale, 0, "the profile"}) : std::nullopt;
    }

    void read_field(const BodyType& body, const ClipRule& rule, const std::string& clip, const NamedClip& named) {
        const RootTrack& track = *named.track;
        const FieldSpec& field = *profile_.find_field(rule.field);
        Origin origin{Source::Clip, kMethod, {named.source->input}};
        const auto add = [&](double value, double share, const std::string& evidence, bool cross_check_only) {
            findings_.readings.push_back({field,
                                          body.name,
                                          Estimate::around(value, std::abs(value) * share),
                                          origin,
                                          evidence,
                                          cross_check_only,
                                          {curve_exhibit(*named.source, track)}});
        };
        const auto lack = [&](const std::string& why) {
            findings_.gaps.push_back({field, body.name, origin, clip + why});
            // A cycle is not expected to show how long its gait takes to start or stop.
            if (rule.is_declared ||
                (rule.figure != FigureKind::SecondsToSpeed && rule.figure != FigureKind::SecondsToStop))
                warn(*named.source, fmt::format("gives no {}: the clip{}", field.name, why));
        };
        const RootMotion motion = measure_root_motion(track);
        const Figures figures = clip_figure(rule.figure, track, motion, rule.is_declared);
        if (field.unit() == "s") {
            if (figures.all.empty()) return lack(" " + figures.failure);
            const Figure& figure = figures.all.front();
            return add(figure.estimate.value, 0, clip + ", " + (figure.remark.empty() ? "its length" : figure.remark),
                       false);
        }

        const std::optional<Scale> scale = scale_of(body, named);
        if (!scale || (track.units == ClipUnits::Unstated && !track.skeleton_size)) {
            return lack(
                track.units == ClipUnits::Normalised
                    ? " is in Unity's normalised units, and neither an Avatar nor the profile gives a human scale"
                    : " does not seem to be in metres; give its \"scale\" in the project");
        }
        if (scale->uncertainty > kMostScaleSpread) {
            return lack(fmt::format(" has {} whose human scales differ by {}%; keep the one that is this body type's",
                                    scale->origin, number_text(100 * scale->uncertainty, 0)));
        }
        origin.inputs.insert(origin.inputs.end(), scale->inputs.begin(), scale->inputs.end());
        std::string scaled;
        if (!scale->origin.empty())
            scaled = fmt::format(", human scale {} from {}", number_text(scale->factor, 4), scale->origin);
        if (named.source->scale) scaled = fmt::format(", scale {} from the project", *named.source->scale);

        const bool is_speed = rule.figure == FigureKind::Speed;
        if (is_speed && motion.foot_speed) {
            add(*motion.foot_speed * scale->factor, kFootSpeedUncertainty, clip + ", its planted feet" + scaled, true);
        }
        if (is_speed && track.recorded_speed.value_or(0) > 0) {
            add(*track.recorded_speed * scale->factor, kRecordedSpeedUncertainty,
                clip + ", the average that Unity recorded" + scaled, true);
        }
        if (figures.all.empty()) return lack(" " + figures.failure);
        const Figure& figure = figures.all.front();
        const bool is_of_the_feet = figure.kind == FigureKind::FootSpeed;
        const double value = figure.estimate.value;
        const double fit_share = value == 0 ? 0 : figure.estimate.uncertainty().value_or(0) / std::abs(value);
        add(value * scale->factor,
            (is_of_the_feet ? kFootSpeedUncertainty : kClipUncertainty) + scale->uncertainty + fit_share,
            fmt::format("{}, {}{}{}", clip, is_of_the_feet ? "its planted feet" : "root " + track.root,
                        figure.remark.empty() ? "" : ", " + figure.remark, scaled),
            false);
    }

    void read_capsule(const ClipSource& source, const Capsule& capsule, std::set<std::string>& seen) {
        const BodyType* body = owner_of(source, capsule.name);
        if (body == nullptr) {
            return warn(source,
                        fmt::format("the collider \"{}\" is not used: put a body type's name in its name or the file's",
                                    capsule.name));
        }
        constexpr double kTallest = 8;
        constexpr double kShortest = 0.2;
        if (!source.scale && (capsule.height > kTallest || capsule.height < kShortest)) {
            return warn(
                source,
                fmt::format("the collider \"{}\" is {} m tall and is not used; give its \"scale\" in the project",
                            capsule.name, number_text(capsule.height, 3)));
        }
        // Exports repeat one collider in every clip's file.
        if (!seen.insert(fmt::format("{} {:.4f} {:.4f}", body->name, capsule.height, capsule.radius)).second) return;
        for (const FieldSpec& field : profile_.fields) {
            if (field.figure != FigureKind::CapsuleHeight && field.figure != FigureKind::CapsuleRadius) continue;
            const double value = field.figure == FigureKind::CapsuleHeight ? capsule.height : capsule.radius;
            findings_.readings.push_back({field,
                                          body->name,
                                          Estimate::around(value, value * kClipUncertainty),
                                          {Source::Clip, kMethod, {source.input}},
                                          fmt::format("{} {}", capsule.kind, capsule.name)});
        }
    }

    const Profile& profile_;
    const std::vector<ClipSource>& sources_;
    std::vector<Problem>& warnings_;
    std::map<std::string, std::vector<NamedClip>> clips_;                             ///< By the clip's name.
    std::map<std::pair<std::string, std::string>, std::vector<NamedClip>> assigned_;  ///< By body type and action.
    Findings findings_;
};

}  // namespace

std::string curve_exhibit(const ClipSource& source, const RootTrack& clip) {
    return fmt::format("curve/{}/{}", source.input.path, clip.name);
}

Findings read_fields_from_clips(const Profile& profile, const std::vector<ClipSource>& sources,
                                std::vector<Problem>& warnings) {
    return ClipReader(profile, sources, warnings).read();
}

}  // namespace framewise
