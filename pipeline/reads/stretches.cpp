// The "stretches" read: all that the body does, each stretch with its figures. It names no action, so it feeds no
// field.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "pipeline/reads/placed_body.h"
#include "reference/sheets/results_csv.h"

namespace framewise {
namespace {

constexpr const char* kStretches = "stretches";
constexpr int kFigureDecimals = 4;

struct ReadStretch {
    PathStretch stretch;
    std::vector<std::pair<FieldSpec, Estimate>> figures{};
    std::string unread{};  ///< Why it has no figures, or lacks some.
};

using ReadStretches = std::vector<ReadStretch>;

ReadStretch read_stretch(const std::vector<PathStretch>& stretches, size_t index, const PlacedBody& placed) {
    ReadStretch read{stretches[index]};
    const FilmedAction action = action_of(read.stretch.kind);
    if (action.fields.empty()) return read;
    const MatchedFrames frames = frames_to_read(action, stretches, index, placed.view.seconds);
    const Figures figures = read_action(action, frames.first, frames.last, placed.view, placed.placements);
    for (const Figure& figure : figures.all)
        read.figures.emplace_back(*std::ranges::find(action.fields, figure.kind, &FieldSpec::figure), figure.estimate);
    read.unread = figures.missing.empty() ? figures.failure : figures.missing.front().second;
    return read;
}

struct StretchesRead : PathRead {
    void measure(const DecodedPass& /*pass*/, Recording& recording) const override {
        const PlacedBody& placed = recording.results.of<PlacedBody>();
        ReadStretches read;
        for (size_t i = 0; i < recording.movement.stretches.size(); ++i)
            read.push_back(read_stretch(recording.movement.stretches, i, placed));
        if (std::ranges::all_of(read, [](const ReadStretch& one) { return one.figures.empty(); })) {
            const std::string& why = placed.placements.front().failure;
            recording.failures.push_back(
                {kStretches, why.empty() ? "no stretch gives a figure; hold each action for a second or more" : why});
        }
        recording.results.of<ReadStretches>() = std::move(read);
    }
};

std::shared_ptr<const Read> parse_stretches(const KeyedJson& /*entry*/, const ReadContext& context) {
    const auto read = std::make_shared<StretchesRead>();
    read->finds_its_frames = true;
    warn_of_unused_world(context.layers, context.spec);
    return read;
}

void add_stretches_json(const Recording& recording, Json& json) {
    if (!recording.spec.has_read(kStretches)) return;
    if (const SubjectView& view = recording.results.of<PlacedBody>().view; !view.seconds.empty()) {
        const auto [x, y, width, height] = view.mark.box;
        json["subject"] = {
            {"frame", view.mark.frame},
            {"box", {json_number(x, 1), json_number(y, 1), json_number(width, 1), json_number(height, 1)}}};
    }
    json[kStretches] = Json::array();
    for (const auto& [stretch, figures, unread] : recording.results.of<ReadStretches>()) {
        Json one{
            {"kind", name_of(stretch.kind)}, {"frames", {stretch.first, stretch.last}}, {"figures", Json::object()}};
        for (const auto& [field, estimate] : figures)
            one["figures"][field.name] = {{"value", json_number(estimate.value, kFigureDecimals)},
                                          {"low", json_number(estimate.low, kFigureDecimals)},
                                          {"high", json_number(estimate.high, kFigureDecimals)},
                                          {"unit", field.unit()}};
        if (!unread.empty()) one["unread"] = unread;
        json[kStretches].push_back(one);
    }
}

void add_stretches_rows(const Recording& recording, std::vector<ResultRow>& rows) {
    for (const auto& [stretch, figures, unread] : recording.results.of<ReadStretches>()) {
        for (const auto& [field, estimate] : figures)
            rows.push_back({.kind = "stretch",
                            .name = fmt::format("{} {}", name_of(stretch.kind), field.name),
                            .frames = Stretch{stretch.first, stretch.last},
                            .value = number_text(estimate.value, kFigureDecimals),
                            .unit = std::string(field.unit()),
                            .remark = estimate_text(estimate, field)});
    }
}

void add_stretches_lines(const Recording& recording, Printout& printout) {
    const SubjectView& view = recording.results.of<PlacedBody>().view;
    if (!recording.spec.has_read(kStretches) || view.seconds.empty()) return;
    if (const Box& box = view.mark.box; !recording.spec.subject)
        printout.details.emplace_back(fmt::format(
            "Body: found on frame {}, in the box {:g},{:g},{:g},{:g}. Every figure scales with that box's height.",
            view.mark.frame, box.x, box.y, box.width, box.height));
    Rows rows{{"stretch", "frames", "figures"}};
    for (const auto& [stretch, figures, unread] : recording.results.of<ReadStretches>()) {
        std::vector<std::string> texts;
        for (const auto& [field, estimate] : figures)
            texts.push_back(field.name + " " + estimate_text(estimate, field));
        if (!unread.empty()) texts.push_back(unread);
        rows.push_back({std::string(name_of(stretch.kind)), fmt::format("{} to {}", stretch.first, stretch.last),
                        join(texts, "; ")});
    }
    printout.details.emplace_back(rows);
}

}  // namespace

ReadKind stretches_read() {
    return {
        .name = kStretches,
        .help = "Splits the body's path into gaits, jumps, falls, climbs and glides, and gives the figures of each.",
        .marks = world_keys(),
        .parse = parse_stretches,
        .add_json = add_stretches_json,
        .add_rows = add_stretches_rows,
        .add_lines = add_stretches_lines,
    };
}

}  // namespace framewise
