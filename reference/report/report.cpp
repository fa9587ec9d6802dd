#include "reference/report/report.h"

#include <utility>

#include <fmt/core.h>

#include "core/text.h"
#include "reference/pages/recordings_owed.h"
#include "reference/report/check_views.h"
#include "reference/report/evidence_panels.h"
#include "reference/report/sheet_bars.h"
#include "reference/templates/history_views.h"
#include "reference/templates/move_views.h"
#include "reference/templates/table_views.h"

namespace framewise {
namespace {

std::string interval_text(const Cell& cell) {
    if (cell.low && cell.high) return table_number(*cell.low) + " to " + table_number(*cell.high);
    if (cell.low || cell.high) return cell.low ? "or more" : "or less";
    return cell.uncertainty.value_or(0) > 0 ? "± " + table_number(*cell.uncertainty) : "";
}

/// The page's one script, which closes a panel. Its policy lets no other run.
constexpr std::string_view kEscapeScript =
    "addEventListener('keydown', (event) => event.key === 'Escape' && document.querySelector('.panel:target "
    ".close')?.click());";

std::string script_hash() {
    const std::string hex = sha256_of_text(kEscapeScript);
    std::string bytes;
    for (size_t at = 0; at < hex.size(); at += 2) bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
    return base64_of(bytes);
}

class Report {
public:
    explicit Report(const ReportContents& contents) : contents_(contents), panels_(contents) {
        for (size_t i = 0; i < contents.findings.readings.size(); ++i) {
            const Reading& reading = contents.findings.readings[i];
            if (reading.field.is_in_the_table()) readings_[{reading.owner, reading.field.name}].push_back(i);
        }
    }

    std::string page() {
        const Table& table = contents_.ranked.table;
        const std::vector<MergedQuestion> questions = merged_questions(contents_.history.open_questions);
        std::vector<MergedQuestion> users_own = questions;
        std::erase_if(users_own, [](const MergedQuestion& question) { return question.field.has_value(); });
        // These add the panels, the table's first, and so come before what refers to them.
        const View locomotion = rows(Topic::Locomotion, table.bodies);
        const View stamina = rows(Topic::Stamina, {{"", table.stamina}});
        const View combat = moves_view(contents_.moves, add_move_panels());
        const View hitlag = counts(hitlag_field());
        const View frame_counts = counts(frame_count_field());
        const auto panel_of = [&](const Check& check) {
            if (!check.move.empty()) return move_panels_[{check.character, check.move}];
            const auto found = panel_ids_.find({check.body, check.field});
            return found == panel_ids_.end() ? "" : found->second;
        };
        return render("report/report.html",
                      {{"profile", contents_.profile.name},
                       {"unread", list_view(contents_.unread,
                                            [](const Problem& each) -> View {
                                                return {{"file", each.file}, {"cause", each.cause}};
                                            })},
                       {"is_lock_kept", contents_.kept.has_value()},
                       {"script_hash", script_hash()},
                       {"script", kEscapeScript},
                       {"sourced", sourced_},
                       {"values", panel_ids_.size()},
                       {"disputed", contents_.ranked.disagreements.size()},
                       {"open", questions.size()},
                       {"bodies", list_view(table.bodies, [](const auto& body) { return View(body.first); })},
                       {"locomotion", locomotion},
                       {"stamina", stamina},
                       {"disagreements", contents_.ranked.disagreements},
                       {"is_of_an_engine", contents_.is_of_an_engine},
                       {"checks", checks_view(contents_.checks, panel_of)},
                       {"combat", combat},
                       {"hitlag", hitlag},
                       {"frame_counts", frame_counts},
                       {"sheets", list_view(contents_.sheets, sheet_bars_view)},
                       {"investigations", investigations_view(contents_.history.investigations)},
                       {"questions", questions_view(users_own)},
                       {"recordings", recordings_owed_view(contents_.profile, questions)},
                       {"panels", panels_.panels_view()},
                       {"pictures", panels_.pictures_view()}});
    }

private:
    using Place = std::pair<std::string, std::string>;  ///< In the table: an owner, and a field's name.

    /// What a value's panel opens with: why it has no reading, and how the controller fared.
    [[nodiscard]] View opening_of(const std::string& owner, const FieldSpec& field, const View& value) const {
        std::vector<std::string> gaps;
        for (const Gap& gap : contents_.findings.gaps) {
            if (gap.field == field && (gap.owner == owner || gap.owner.empty())) gaps.push_back(gap.why);
        }
        std::vector<View> checks;
        for (const Check& check : contents_.checks) {
            if (check.body == owner && check.field == field.name) checks.push_back(check_view(check));
        }
        return value.with({{"gaps", gaps}, {"checks", checks}});
    }

    /// What the lock holds, if this run has lost that for want of its input.
    [[nodiscard]] std::string kept_text(const std::string& owner, const FieldSpec& field, const Cell* cell) const {
        if (!contents_.kept || (!owner.empty() && !contents_.kept->bodies.contains(owner))) return "";
        const Cells& cells = owner.empty() ? contents_.kept->stamina : contents_.kept->bodies.at(owner);
        if (!cells.contains(field) || (cell != nullptr && cells.at(field).source >= cell->source)) return "";
        return fmt::format("{} ({})", table_number(cells.at(field).value), name_of(cells.at(field).source));
    }

    View cell_view(const std::string& owner, const FieldSpec& field, const Cells& cells) {
        const Cell* const cell = cells.contains(field) ? &cells.at(field) : nullptr;
        const bool has_a_source = cell != nullptr && cell->source != Source::Provisional;
        sourced_ += size_t{has_a_source};
        const std::vector<size_t>& own = readings_[{owner, field.name}];
        size_t agreeing = 0;
        size_t disagreeing = 0;
        for (const size_t i : own) {
            if (contents_.findings.readings[i].only_names_a_field()) continue;
            const auto [adopted, agrees] = contents_.ranked.standings[i];
            agreeing += size_t{has_a_source && agrees && !adopted};
            disagreeing += size_t{!agrees};
        }
        const View value = value_view(field, cells).with({{"kept", kept_text(owner, field, cell)}});
        const std::string title =
            cell_name(owner, field) + ": " +
            (cell == nullptr ? "no value" : fmt::format("{} {}", table_number(cell->value), field.unit()));
        const std::string& panel = panel_ids_[{owner, field.name}] =
            panels_.add(title, opening_of(owner, field, value), own);
        return value.with({{"panel", panel},
                           {"interval", cell == nullptr ? "" : interval_text(*cell)},
                           {"agreeing", how_many(agreeing, "agree")},
                           {"disagreeing", how_many(disagreeing, "disagree")}});
    }

    View rows(Topic topic, const std::map<std::string, Cells>& columns) {
        return list_view(contents_.profile.fields_of(topic), [&](const FieldSpec& field) {
            const auto column_view = [&](const auto& column) { return cell_view(column.first, field, column.second); };
            return field_view(field).with({{"cells", list_view(columns, column_view)}});
        });
    }

    std::vector<std::string> add_move_panels() {
        std::map<std::string, std::vector<std::string>> gaps;
        for (const Gap& gap : contents_.moves.findings.gaps) gaps[gap.owner].push_back(gap.why);
        std::map<MoveName, std::vector<View>> checks;
        for (const Check& check : contents_.checks) checks[{check.character, check.move}].push_back(check_view(check));
        std::vector<std::string> ids;
        for (const auto& [name, places] : contents_.moves.places)
            ids.push_back(move_panels_[name] =
                              panels_.add_move(name, {{"gaps", gaps[name.title()]}, {"checks", checks[name]}}));
        return ids;
    }

    /// A row for each reading of the field, and then for each gap.
    View counts(const FieldSpec& field) {
        std::vector<View> found;
        for (size_t i = 0; i < contents_.findings.readings.size(); ++i) {
            const Reading& reading = contents_.findings.readings[i];
            if (reading.field != field) continue;
            found.push_back({{"recording", reading.owner},
                             {"panel", panels_.add(reading.owner, false, {i})},
                             {"count", estimate_text(reading.estimate, field)},
                             {"evidence", reading.evidence}});
        }
        for (const Gap& gap : contents_.findings.gaps) {
            if (gap.field == field) found.push_back({{"recording", gap.owner}, {"evidence", gap.why}});
        }
        return found.empty() ? View()
                             : View{{"rows", View::streamed(found.size(), [found](size_t i) { return found[i]; })}};
    }

    const ReportContents& contents_;
    EvidencePanels panels_;
    std::map<Place, std::vector<size_t>> readings_;
    std::map<Place, std::string> panel_ids_;
    std::map<MoveName, std::string> move_panels_;
    size_t sourced_ = 0;
};

}  // namespace

std::string report_page(const ReportContents& contents) {
    return Report(contents).page();
}

}  // namespace framewise
