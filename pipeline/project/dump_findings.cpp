// What a project's dump gives the table: its pins, and the fields that other readings name in it.
#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "extract/dump/dump_file.h"
#include "locomotion/profile/typed_reading.h"
#include "locomotion/table/pooling.h"
#include "locomotion/table/table.h"
#include "pipeline/dump.h"

namespace framewise {
namespace {

/// The pointer of the one row that holds that text.
std::string row_pointer(const Path& file, const std::string& text) {
    const JsonView table = JsonView::read(file);
    std::vector<std::string> found;
    for (const JsonView& row : table.is_array() ? table.items() : table.members()) {
        if (row.is_object() && std::ranges::count(row.raw(), Json(text)) > 0) found.push_back(row.pointer());
    }
    if (found.size() != 1)
        throw Error(file.generic_string(),
                    fmt::format("{} hold \"{}\", and a pin needs one", counted(found.size(), "row"), text));
    return found.front();
}

class DumpStudy {
public:
    DumpStudy(const DumpInput& dump, const Path& project_file) : project_file_(project_file), folder_(dump.folder) {
        for (const auto& [name, body] : dump.bodies)
            files_[body].push_back(&load(listing().file_named(name, project_file)));
    }

    /// Throws an `Error` for a pin that points at no number, as when a new version of the game has renamed its key.
    void pin(const DumpPin& pin, Diagnostics& diagnostics) {
        if (!pin.file.empty()) {
            // Beside the project, as any path in it is; or else in the dump.
            const Path beside = path_from(project_file_, pin.file);
            std::error_code unknown;
            const File& file = load(std::filesystem::exists(beside, unknown) || !is_a_folder(folder_)
                                        ? beside
                                        : listing().file_named(pin.file, project_file_));
            return give_pinned(pin, owner_of(pin, file, diagnostics), {&file}, diagnostics);
        }
        if (!pin.body.empty() && !files_.contains(pin.body))
            throw Error(project_file_.generic_string(),
                        fmt::format("{} is pinned as {}, but no file in the dump's \"bodies\" is that body type's",
                                    pin.pointer, cell_name(pin.body, pin.field)));
        for (const auto& entry : files_) {
            if (pin.body.empty() || pin.body == entry.first)
                diagnostics.attempt([&] { give_pinned(pin, entry.first, entry.second, diagnostics); });
        }
    }

    /// The best-ranked readings do the naming, and lesser ones join only while those leave it open. So a figure from a
    /// wiki is checked by the dump wherever it can be, and does not spoil the search if it is wrong.
    void search(const FieldSpec& field, const std::vector<Reading>& readings) {
        std::map<std::string, Estimate> naming;
        std::optional<DumpSearch> result;
        for (const Source rank : {Source::Clip, Source::Recording, Source::Published}) {
            const size_t known = naming.size();
            for (const auto& [body, files] : files_) {
                if (const std::optional<Estimate> estimate = pooled(readings, field, body, rank))
                    naming.try_emplace(body, *estimate);
            }
            if (naming.size() > known) result = search_with(naming);
            if (result && (result->naming == Naming::Named || result->naming == Naming::Nothing)) break;
        }
        if (!result) return;
        std::vector<std::string> names;
        std::vector<const File*> searched;
        for (const auto& [body, estimate] : naming) {
            names.push_back(body);
            searched.insert(searched.end(), files_.at(body).begin(), files_.at(body).end());
        }
        const std::string by = "by the readings of " + join(names, ", ");
        if (result->naming != Naming::Named)
            return found.gaps.push_back(
                {field, "", origin_of(searched), fmt::format("{}, looked for {}: {}", field.name, by, result->why)});
        for (const auto& [body, files] : files_) {
            if (pinned_.contains({body, field})) continue;
            give(field, body, files, std::vector(files.size(), result->matches[0].pointer),
                 "named " + by + (naming.contains(body) ? ", and so no check of this body's" : ""),
                 naming.contains(body));
        }
    }

    Findings found;

private:
    struct File {
        Path path;
        Input input;
        DumpLeaves leaves;
    };

    const DumpFolder& listing() { return listing_ ? *listing_ : listing_.emplace(folder_); }

    const File& load(const Path& path) {
        const std::string name = relative_text(path, project_file_.parent_path());
        if (!loaded_.contains(name)) {
            DumpLeaves leaves = read_dump_leaves(path);
            loaded_[name] = {path, input_at(path, project_file_.parent_path()), std::move(leaves)};
        }
        return loaded_.at(name);
    }

    void give_pinned(const DumpPin& pin, const std::string& body, const std::vector<const File*>& files,
                     Diagnostics& diagnostics) {
        pinned_.emplace(body, pin.field);
        std::vector<std::string> pointers;
        for (const File* file : files) {
            pointers.push_back((pin.row.empty() ? "" : row_pointer(file->path, pin.row)) + pin.pointer);
            const std::optional<double> value = leaf_at(file->leaves, pointers.back());
            if (!value || *value < 0 || *value > kMostFieldValue)
                throw Error(
                    file->path.generic_string(),
                    fmt::format("{}, pinned as {}, {}; mend the pin or remove it", pointers.back(), pin.field.name,
                                value ? "is not from 0 to 1,000,000" : "is not a number in this file"));
        }
        if (!give(pin.field, body, files, pointers,
                  "pinned in the project" + (pin.row.empty() ? "" : ", as " + pin.row), false))
            diagnostics.failures.push_back(
                {project_file_.generic_string(),
                 fmt::format("the pin of {} gives nothing: {}", cell_name(body, pin.field), found.gaps.back().why)});
    }

    [[nodiscard]] std::string owner_of(const DumpPin& pin, const File& file, Diagnostics& diagnostics) const {
        if (pin.field.topic == Topic::Stamina) return "";
        for (const auto& [body, files] : files_) {
            if (std::ranges::count(files, &file) == 0) continue;
            if (pin.body.empty() || pin.body == body) return body;
            diagnostics.warnings.push_back({project_file_.generic_string(),
                                            fmt::format("{} is pinned in {}, which the dump's \"bodies\" give to {}",
                                                        cell_name(pin.body, pin.field), pin.file, body)});
        }
        if (!pin.body.empty()) return pin.body;
        throw Error(project_file_.generic_string(),
                    fmt::format("the pin of {} needs a \"body\", since its file is no body's", pin.field.name));
    }

    static std::optional<Estimate> pooled(const std::vector<Reading>& readings, const FieldSpec& field,
                                          const std::string& body, Source rank) {
        std::vector<Estimate> estimates;
        for (const Reading& reading : readings) {
            if (reading.field == field && reading.owner == body && reading.origin.source == rank &&
                !reading.cross_check_only && reading.estimate.uncertainty())
                estimates.push_back(reading.estimate);
        }
        return pool(estimates);
    }

    [[nodiscard]] DumpSearch search_with(const std::map<std::string, Estimate>& naming) const {
        std::vector<DumpReading> readings;
        std::vector<const File*> files;
        for (const auto& [body, estimate] : naming) {
            for (const File* file : files_.at(body)) {
                readings.push_back(
                    {file->path.filename().string(), estimate.value, *estimate.uncertainty() + kUsualDumpTolerance});
                files.push_back(file);
            }
        }
        return search_dump(readings, [&](size_t i) { return files[i]->leaves; });
    }

    static Origin origin_of(const std::vector<const File*>& files) {
        Origin origin{Source::Dump, "framewise dump"};
        for (const File* file : files) origin.inputs.push_back(file->input);
        return origin;
    }

    /// A body type has the value only if all its characters' files hold it alike, each at its pointer. If not, this
    /// leaves a gap and gives false.
    bool give(const FieldSpec& field, const std::string& body, const std::vector<const File*>& files,
              const std::vector<std::string>& pointers, const std::string& how, bool named_it) {
        const std::string& pointer = pointers[0];
        const std::optional<double> value = leaf_at(files[0]->leaves, pointer);
        std::vector<std::string> names;
        std::vector<std::string> values;
        bool are_alike = true;
        for (size_t i = 0; i < files.size(); ++i) {
            const std::optional<double> own = leaf_at(files[i]->leaves, pointers[i]);
            names.push_back(files[i]->path.filename().string());
            values.push_back((own ? number_text(*own, 6) : "left out") + " in " + names.back());
            are_alike = are_alike && own == value;
        }
        if (are_alike && value >= 0 && value <= kMostFieldValue) {
            found.readings.push_back({field, body, Estimate::around(*value, 0), origin_of(files),
                                      fmt::format("{} in {}, {}", pointer, join(names, ", "), how), named_it});
            return true;
        }
        found.gaps.push_back({field, body, origin_of(files),
                              fmt::format("the dump's {} is {}{}", pointer, join(values, " and "),
                                          are_alike ? "" : ", so it is a character's and not the body type's")});
        return false;
    }

    const Path& project_file_;
    Path folder_;
    std::optional<DumpFolder> listing_;
    std::map<std::string, File> loaded_;
    std::map<std::string, std::vector<const File*>> files_;  ///< By body type.
    std::set<std::pair<std::string, FieldSpec>> pinned_;  ///< A search gives these nothing: a person has the last word.
};

}  // namespace

void add_dump_findings(const DumpInput& dump, const Profile& profile, const Path& project_file, Findings& findings,
                       Diagnostics& diagnostics) {
    if (dump.bodies.empty() && dump.pins.empty())
        diagnostics.warnings.push_back(
            {project_file.generic_string(),
             "the dump gives nothing until it has \"bodies\", to say which file is whose, or \"pins\""});
    diagnostics.attempt([&] {
        DumpStudy study(dump, project_file);
        for (const DumpPin& pin : dump.pins) diagnostics.attempt([&] { study.pin(pin, diagnostics); });
        for (const FieldSpec& field : profile.fields_of(Topic::Locomotion)) {
            const auto pins_it = [&](const DumpPin& pin) {
                return pin.field == field && pin.file.empty() && pin.body.empty();
            };
            if (std::ranges::none_of(dump.pins, pins_it)) study.search(field, findings.readings);
        }
        std::ranges::copy(study.found.readings, std::back_inserter(findings.readings));
        std::ranges::copy(study.found.gaps, std::back_inserter(findings.gaps));
    });
}

}  // namespace framewise
