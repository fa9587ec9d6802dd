#include "reference/history/open_questions.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

OpenQuestion ask(const FieldSpec& field, const std::string& body, const std::string& meanwhile,
                 const Findings& findings, bool is_provisional = false) {
    std::vector<std::string> remarks{meanwhile};
    for (const Gap& gap : findings.gaps) {
        if (gap.field == field && gap.owner == body) remarks.push_back(gap.why);
    }
    for (const Reading& reading : findings.readings) {
        if (reading.field != field || reading.owner != body || !(reading.cross_check_only || is_provisional)) continue;
        // A reading that could feed a field leaves it provisional only if another contradicts it.
        remarks.push_back(fmt::format("{} {} ({})",
                                      reading.cross_check_only ? "a cross-check suggests" : "a disputed reading gives",
                                      estimate_text(reading.estimate, field), reading.evidence));
    }
    return {.topic = name_of(field.topic),
            .field = field,
            .body = body,
            .question = fmt::format("{}: what is {}? {}.", cell_name(body, field), field.meaning, join(remarks, "; ")),
            .remarks = remarks};
}

bool has_only_the_profiles_figure(const FieldSpec& field, const std::string& body, const Profile& profile,
                                  const Findings& findings) {
    const auto answers = [&](const Reading& reading) {
        return reading.field == field && reading.owner == body && !reading.cross_check_only;
    };
    return std::ranges::count_if(findings.readings, answers) == std::ranges::count_if(profile.published, answers);
}

}  // namespace

std::vector<OpenQuestion> find_open_questions(const Profile& profile, const Table& table, const Findings& findings) {
    std::vector<OpenQuestion> questions;
    const auto ask_about = [&](const std::string& body, const Cells& cells) {
        for (const FieldSpec& field : profile.fields_of(body.empty() ? Topic::Stamina : Topic::Locomotion)) {
            if (!cells.contains(field)) {
                questions.push_back(ask(field, body, "It has no value yet", findings, true));
                continue;
            }
            const Cell& cell = cells.at(field);
            const std::string value = estimate_text({cell.value}, field);
            if (cell.source == Source::Provisional) {
                questions.push_back(ask(field, body, "Provisionally " + value, findings, true));
            } else if (profile.open.contains(field.name) &&
                       has_only_the_profiles_figure(field, body, profile, findings)) {
                questions.push_back(ask(field, body, "Published as about " + value, findings));
            }
        }
    };
    for (const auto& [body, cells] : table.bodies) ask_about(body, cells);
    ask_about("", table.stamina);
    for (const FieldSpec& field : {hitlag_field(), frame_count_field()}) {
        if (profile.find_action(field.action) != nullptr &&
            std::ranges::count(findings.readings, field, &Reading::field) == 0)
            questions.push_back(ask(field, "", "No recording has given a count", findings));
    }
    return questions;
}

void record_open_questions(std::vector<OpenQuestion>& history, std::vector<OpenQuestion> fresh) {
    std::vector<OpenQuestion> kept;
    for (const OpenQuestion& old : history) {
        if (!old.field) kept.push_back(old);
        for (OpenQuestion& question : fresh) {
            if (question.field == old.field && question.body == old.body) question.stored = old.stored;
        }
    }
    kept.insert(kept.end(), fresh.begin(), fresh.end());
    history = std::move(kept);
}

}  // namespace framewise
