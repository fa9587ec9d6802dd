#include "pipeline/reads/action_read.h"

#include <fmt/core.h>

#include "pipeline/spec/spec_keys.h"

namespace framewise {

Window ActionRead::frames_in(const Recording& recording) const {
    recording.require_frame(frames.first, "a read");
    return {frames.first, std::min(frames.last, recording.footage.frames() - 1)};
}

void ActionRead::keep(const Figures& figures, const std::string& kind, Recording& recording) const {
    keep(figures, kind, frames_in(recording), recording);
}

void ActionRead::keep(const Figures& figures, const std::string& kind, Window used, Recording& recording) const {
    const auto [first, last] = used;
    const std::string where = fmt::format("{}, frames {} to {}", action.name, first, last);
    for (const Figure& figure : figures.all) {
        for (const FieldSpec& field : action.fields) {
            if (field.figure == figure.kind)
                recording.movement.figures.push_back({field, figure, kind, action.name, first, last});
        }
    }
    for (const auto& [missing, why] : figures.missing) {
        const FieldSpec& field = *std::ranges::find(action.fields, missing, &FieldSpec::figure);
        recording.warnings.push_back(fmt::format("{}, gives no {}: {}", where, field.name, why));
    }
    if (!figures.failure.empty()) recording.failures.push_back({kind, where + ": " + figures.failure, action.name});
}

schema::Key action_key(std::string help) {
    return {"action", schema::text().with_role(role::kAction), std::move(help), schema::required()};
}

FilmedAction action_named(const KeyedJson& entry, const std::vector<FilmedAction>& known) {
    return known[entry.at("action").choice("action", names_of(known))];
}

}  // namespace framewise
