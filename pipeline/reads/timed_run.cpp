// The "timedRun" read: a steady speed, from the frames on which a person saw the body pass two landmarks.
#include "core/text.h"
#include "pipeline/reads/action_read.h"
#include "pipeline/recording/findings.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

constexpr const char* kName = "timedRun";

struct TimedRunRead : ActionRead {
    Vec3 course{};  ///< From the first landmark to the second.

    void request(const Spec& /*spec*/, Needs& needs) const override { needs.add(frames); }

    void measure(const DecodedPass& /*pass*/, Recording& recording) const override {
        recording.require_frame(frames.last, "a read");
        const std::vector<double>& times = recording.footage.frame_seconds;
        const double seconds = times[static_cast<size_t>(frames.last)] - times[static_cast<size_t>(frames.first)];
        keep(time_a_run(action.fields.front().figure, course, seconds, seconds / (frames.last - frames.first)), kName,
             recording);
    }
};

Vec3 place_named(const JsonView& end, const SpecWorld& world) {
    std::vector<std::string> names;
    for (const auto& [name, place] : world.places) names.push_back(name);
    const std::string name = world.places.contains(end.text()) ? end.text() : names[end.choice("landmark", names)];
    if (world.ambiguous_places.contains(name))
        end.fail("landmarks at different places have that name; give each a name of its own");
    return world.places.at(name);
}

std::shared_ptr<const Read> parse(const KeyedJson& entry, const ReadContext& context) {
    const SpecWorld& world = context.spec.world;
    if (world.places.empty()) entry.fail("the spec has no \"landmarks\" to run between");
    const std::vector<KeyedJson> ends = entry.at("between").items();
    const auto read = std::make_shared<TimedRunRead>();
    std::tie(read->frames.first, read->frames.last) = read_frames(entry.at("frames"), 1);
    read->action = action_named(entry, timed_actions(*context.spec.profile));
    read->course = place_named(ends[1], world) - place_named(ends[0], world);
    return read;
}

/// The run is also kept as a course, for `check` to replay.
void complete_reading(const MeasuredTake& take, const SummaryFigure& figure, Findings& findings) {
    constexpr int kDecimals = 3;
    Reading& reading = findings.readings.back();
    reading.evidence.insert(reading.evidence.size() - figure.remark.size(), "timed over ");
    const Estimate& speed = figure.estimate;
    findings.courses.push_back({reading.owner, figure.field, rounded(speed.value * figure.seconds, kDecimals),
                                rounded(figure.seconds, kDecimals),
                                rounded(figure.seconds * *speed.uncertainty() / speed.value, kDecimals),
                                take.origin.inputs.back().path});
}

}  // namespace

ReadKind timed_run_read() {
    using namespace schema;
    return {
        .name = kName,
        .help = "Times a steady speed between two landmarks.",
        .keys = {action_key("One of the profile's actions that has a steady speed."),
                 {"between", tuple("two landmarks' names", 2, text()), "The two landmarks.", required()},
                 {"frames", frames_type(), "When the body passes each.", required()}},
        .marks = {"landmarks", "scene"},
        .parse = parse,
        .complete_reading = complete_reading,
    };
}

}  // namespace framewise
