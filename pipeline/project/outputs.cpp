#include "pipeline/project/outputs.h"

#include <sstream>

#include <nlohmann/json.hpp>

#include "combat/table/combat_file.h"
#include "core/text.h"
#include "locomotion/table/table_file.h"
#include "reference/exports/code_exports.h"
#include "reference/exports/result_json.h"
#include "reference/history/history_file.h"
#include "reference/pages/recordings_owed.h"
#include "reference/pages/reference_page.h"
#include "reference/report/report.h"

namespace framewise {
namespace {

/// Recordings' pictures stay in the cache until the report asks for them, since it has room for only some.
class PictureShelf {
public:
    PictureShelf(const ProjectInputs& inputs, ResultCache& cache) : inputs_(inputs), cache_(cache) {}

    std::string operator()(const std::string& exhibit) {
        const size_t slash = exhibit.find('/');
        const auto take = static_cast<size_t>(parse_number(exhibit.substr(0, slash)).value());
        if (!bundles_.contains(take)) bundles_[take] = bundle_of(take);
        return bundles_[take][exhibit.substr(slash + 1)];
    }

private:
    Bundle bundle_of(size_t take) {
        const Task task = recording_task(inputs_.recordings.at(take), report_pictures(take));
        const std::string key = key_of(task, cache_);
        std::optional<std::string> attachment = key.empty() ? std::nullopt : cache_.attachment(key);
        if (!attachment) {
            run_tasks({task}, {}, "", [&](size_t, const Product& product) {
                if (!product.errors.empty()) return;
                attachment = product.attachment;
                if (!key.empty()) cache_.store(key, product.result, product.attachment);
            });
        }
        return attachment ? unpacked<Bundle>(*attachment) : Bundle{};
    }

    const ProjectInputs& inputs_;
    ResultCache& cache_;
    std::map<size_t, Bundle> bundles_;
};

}  // namespace

void require_no_input(const Path& file, const Project& project) {
    const auto is_it = [&](const SheetInput& sheet) { return is_same_file(file, sheet.path); };
    if (is_same_file(file, project.file) || std::ranges::any_of(project.sheets, is_it) ||
        std::ranges::any_of(project.attacks, std::bind_front(is_same_file, file)))
        throw Error(file.generic_string(), "this is one of the project's inputs; choose another --out");
}

std::vector<Path> write_outputs(const Project& project, const RunResult& result, const RunOptions& options,
                                const ProjectInputs& inputs, ResultCache& cache) {
    std::vector<Path> written;
    const auto write = [&](const std::string& name, const std::string& content) {
        require_no_input(options.out / name, project);
        write_atomically(written.emplace_back(options.out / name), content, Durability::Cached);
    };
    const Table& table = result.ranked.table;
    write("locomotion.json", json_text(table_json(table)));
    if (!result.moves.table.moves.empty()) write("combat.json", json_text(combat_json(result.moves.table)));
    write("readings.json", json_text(readings_json(result.findings, result.ranked, result.moves)));
    write("checks.json", json_text({{"checks", checks_json(result.checks)}}));
    write("reference.md",
          reference_page(project.profile, result.ranked, result.findings, result.history, result.checks, result.moves));
    write("recordings-owed.md", recordings_owed_page(project.profile, result.history.open_questions));
    for (const auto& [name, content] :
         code_exports(table, project.profile, result.history, {project.locomotion_imports, project.reference_imports}))
        write(name, content);
    write("counts.csv", sheet_csv(result.counts));
    std::set<std::string> sheet_names;
    for (const SheetReport& sheet : result.sheets) {
        const std::string stem =
            "sheets/" + unused_name(with_replaced(Path(sheet.data.sheet.file).stem().string(), " ", "-"), sheet_names);
        write(stem + ".csv", frame_sheet_csv(sheet));
        write(stem + ".md", frame_sheet_markdown(sheet));
        std::ostringstream json;
        write_frame_sheet_json(sheet, json);
        write(stem + ".json", std::move(json).str());
    }
    write("report.html", report_page({project.profile, result.ranked, result.findings, result.history, result.checks,
                                      options.check.program.has_value(), result.sheets, result.curves,
                                      PictureShelf(inputs, cache), result.moves, result.unread, result.kept}));
    return written;
}

}  // namespace framewise
