#include "pipeline/project/lost_inputs.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/folder_walk.h"
#include "core/platform.h"
#include "core/text.h"
#include "pipeline/project/storable.h"

namespace framewise {
namespace {

namespace fs = std::filesystem;

/// The paths of the inputs that a changed investigation had, and that no fresh one has, by name or by content.
std::set<std::string> missed_inputs(const std::vector<Investigation>& stored, const std::vector<Investigation>& fresh) {
    std::set<std::string> still_read;
    std::set<std::pair<std::string, std::string>> results;
    for (const Investigation& entry : fresh) {
        results.emplace(entry.id, entry.result);
        for (const Input& input : *entry.inputs) still_read.insert({input.path, input.sha256});
    }
    std::set<std::string> missed;
    for (const Investigation& entry : stored) {
        if (!entry.is_ours() || entry.outcome == Outcome::Superseded) continue;
        if (results.contains({entry.id.substr(0, entry.id.rfind('#')), entry.result})) continue;
        for (const Input& input : *entry.inputs) {
            if (!still_read.contains(input.path) && !still_read.contains(input.sha256)) missed.insert(input.path);
        }
    }
    return missed;
}

std::vector<Path> searched_folders(const Project& project) {
    std::vector<Path> folders;
    std::ranges::transform(project.clips, std::back_inserter(folders), &ClipInput::path);
    std::ranges::transform(project.recordings, std::back_inserter(folders), &RecordingInput::path);
    std::erase_if(folders, [](const Path& path) { return !is_a_folder(path); });
    return folders;
}

/// `input` is a path as the investigations hold it.
bool lies_in(const std::string& input, const Path& place, const Project& project) {
    const Path way = Path(input).lexically_relative(storable(relative_text(place, project.folder())));
    return !way.empty() && *way.begin() != "..";
}

/// The nearest folder above a file that is not there, if it is bare.
std::optional<Path> emptied_folder_above(const Path& file) {
    Path folder = file.parent_path();
    while (folder.has_relative_path() && !is_a_folder(folder)) folder = folder.parent_path();
    std::error_code unreadable;
    const bool is_bare = std::ranges::all_of(fs::directory_iterator(folder, unreadable), is_hidden);
    return is_bare && !unreadable ? std::optional(folder) : std::nullopt;
}

std::string inputs_text(const std::vector<std::string>& inputs) {
    return inputs.size() == 1 ? inputs.front() : fmt::format("{} and {} more", inputs.front(), inputs.size() - 1);
}

void report_broken_link(const Path& link, const Project& project, std::set<std::string>& missed,
                        Diagnostics& diagnostics) {
    const std::optional<Problem> problem = broken_link_at(link);
    if (!problem) return;
    std::vector<std::string> behind;
    std::ranges::copy_if(missed, std::back_inserter(behind),
                         [&](const std::string& input) { return lies_in(input, link, project); });
    for (const std::string& input : behind) missed.erase(input);
    // A link that is named as an input has been opened, and refused.
    if (std::ranges::count(diagnostics.errors, problem->file, &Problem::file) > 0) return;
    if (behind.empty()) return diagnostics.warnings.push_back({problem->file, problem->cause + ". It is not used"});
    diagnostics.errors.push_back(
        {problem->file, fmt::format("{}. The last run read {}. Mend the link, or remove it to withdraw those readings",
                                    problem->cause, inputs_text(behind))});
}

}  // namespace

void report_lost_inputs(const Project& project, const Path& out, const std::vector<Investigation>& stored,
                        const std::vector<Investigation>& fresh, Diagnostics& diagnostics) {
    std::set<std::string> missed = missed_inputs(stored, fresh);
    const std::vector<Path> folders = searched_folders(project);
    std::set<Path> links;
    for (const Path& folder : folders) {
        // A folder that cannot be listed was named when the inputs were looked for.
        Diagnostics().attempt(
            [&] { std::ranges::move(walk_folder(folder, out).broken_links, std::inserter(links, links.end())); });
    }
    for (const Path& link : links) report_broken_link(link, project, missed, diagnostics);

    std::map<Path, std::vector<std::string>> by_emptied_folder;
    for (const std::string& input : missed) {
        const Path file = (project.folder() / input).lexically_normal();
        std::error_code unknown;
        if (fs::status(file, unknown).type() != fs::file_type::not_found ||
            std::ranges::none_of(folders, [&](const Path& folder) { return lies_in(input, folder, project); }))
            continue;
        if (const std::optional<Path> folder = emptied_folder_above(file)) {
            by_emptied_folder[*folder].push_back(input);
        } else {
            diagnostics.warnings.push_back({file.generic_string(), "the last run read this, and it has gone"});
        }
    }
    for (const auto& [folder, inputs] : by_emptied_folder) {
        diagnostics.errors.push_back(
            {folder.generic_string(),
             fmt::format("this folder is empty, as if its drive were not mounted, but the last run read "
                         "{}. To withdraw those readings, take the folder out of the project",
                         inputs_text(inputs))});
    }
}

}  // namespace framewise
