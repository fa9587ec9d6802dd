// The "meter" read: what an action costs in stamina, or how fast it comes back, from the meter on the HUD.
#include "measure/motion/meter_figures.h"
#include "pipeline/reads/action_read.h"
#include "pipeline/recording/findings.h"

namespace framewise {
namespace {

constexpr const char* kName = "meter";

struct MeterRead : ActionRead {
    void request(const Spec& spec, Needs& needs) const override {
        needs.pass.meter = spec.meter;
        needs.frames.push_back(spec.meter->mark.frame);
        needs.add(frames);
    }

    void measure(const DecodedPass& /*pass*/, Recording& recording) const override {
        const auto [first, last] = frames_in(recording);
        keep(read_meter(action, first, last, recording.movement.meter, recording.spec.meter->full,
                        recording.footage.frame_seconds),
             kName, recording);
    }
};

std::shared_ptr<const Read> parse(const KeyedJson& entry, const ReadContext& context) {
    if (!context.spec.meter) entry.fail("the spec marks no \"meter\"");
    const auto read = std::make_shared<MeterRead>();
    read->action = action_named(entry, filmed_actions(*context.spec.profile, true));
    read->frames = read_window(entry);
    return read;
}

void prepare(DecodedPass& pass, Recording& recording) {
    recording.movement.meter_mark = pass.needs.pass.meter;
    recording.movement.meter = std::move(pass.signals.meter);
}

void draw(const Recording& recording, const EvidenceSink& sink) {
    Movement without_body = recording.movement;
    without_body.body.frames.clear();
    draw_movement_evidence(recording.footage.frame_seconds, without_body, sink);
}

void complete_reading(const MeasuredTake& take, const SummaryFigure& /*figure*/, Findings& findings) {
    findings.readings.back().exhibits = {exhibit_of_take(take.index, kMeterExhibit)};
}

}  // namespace

ReadKind meter_read() {
    return {
        .name = kName,
        .help = "Measures an action's cost, or the refill, from the stamina meter.",
        .keys = {action_key("The profile's name for what the body does."),
                 window_key("When it does so; by default, the whole video.")},
        .marks = {"meter"},
        .topic = Topic::Stamina,
        .parse = parse,
        .prepare = prepare,
        .draw = draw,
        .complete_reading = complete_reading,
    };
}

}  // namespace framewise
