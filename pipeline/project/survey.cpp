#include "pipeline/project/survey.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/dump/dump_file.h"
#include "extract/sheet/sheet_file.h"
#include "locomotion/table/clip_names.h"
#include "pipeline/clips.h"
#include "pipeline/project/project.h"
#include "pipeline/project/proposals.h"
#include "pipeline/project/storable.h"
#include "pipeline/recording/jobs.h"
#include "pipeline/recording/recording.h"

namespace framewise {
namespace {

/// Whether a project that holds this path leads back to it. JSON is UTF-8, and a backslash is read as a slash.
bool can_be_listed(const std::string& path) {
    return storable(path) == path && path.find('\\') == std::string::npos;
}

/// Whether the spec names one of the profile's body types, its preset, or an action that `basic` has not.
bool is_for(const Profile& profile, const SpecLayers& spec) {
    static const Profile basic = load_profile("basic", {});
    const auto is_its_body = [&](const BodyType& body) {
        return same_ignoring_case(body.name, trim(spec.text("body")));
    };
    const auto is_its_action = [&](const JsonView& read) {
        const std::string action = read.text_or("action", "");
        return read.find("attack") ||
               (profile.find_action(action) != nullptr &&
                basic.filmed_fields(action, same_ignoring_case(read.text_or("read", ""), "meter")).empty());
    };
    const auto extends_its_preset = [&](const JsonView& layer) {
        return same_ignoring_case(layer.text_or("extends", ""), profile.name);
    };
    return std::ranges::any_of(profile.bodies, is_its_body) ||
           std::ranges::any_of(spec.items("measure"), is_its_action) ||
           std::ranges::any_of(spec.views, extends_its_preset);
}

class Surveyor {
public:
    explicit Surveyor(const Path& folder) : folder_(folder), out_(folder / "out") {}

    void find_recordings() {
        Diagnostics others;
        JobList list;
        list.add(folder_, {}, others, out_);
        std::vector<Path> specs;
        std::set<std::string> marked;
        for (const RecordingJob& job : list.jobs) {
            specs.push_back(job.name());
            others.attempt([&] { has_default_specs_ |= is_for(default_profile_, job.layers()); });
            marked.insert(relative_text(job.video, folder_));
        }
        std::vector<Path> videos;
        others.attempt([&] { videos = find_videos(folder_); });
        std::erase_if(videos, [&](const Path& video) { return marked.contains(relative_text(video, folder_)); });
        if (!specs.empty())
            survey.found.push_back(counted(specs.size(), "recording") + " with a spec, in " +
                                   join(places_of(specs), ", "));
        if (!videos.empty())
            survey.missing.push_back(fmt::format("a spec for {}, such as {}. To make them: framewise mark {}",
                                                 counted(videos.size(), "video"), relative_text(videos[0], folder_),
                                                 places_of(videos)[0]));
        if (specs.empty() && videos.empty())
            survey.missing.emplace_back("recordings. After a run, out/recordings-owed.md says what to record");
        claimed_.insert(specs.begin(), specs.end());
        // A video's folder is listed now, so that its spec is found once it has one.
        specs.insert(specs.end(), videos.begin(), videos.end());
        if (!specs.empty()) survey.project["recordings"] = places_of(specs);
    }

    void find_clips(const Batch& batch, Diagnostics& diagnostics) {
        std::vector<ClipJob> jobs;
        find_clip_jobs(folder_, {}, jobs, diagnostics, out_);
        Diagnostics unread;
        std::vector<Path> files;
        for (ReadClipFile& read : read_clips(jobs, batch, unread)) {
            files.push_back(read.job.file);
            sources_.push_back(
                {{relative_text(read.job.file, folder_), std::to_string(files.size())}, std::move(read.contents)});
        }
        diagnostics.add({{}, {}, unread.errors});
        claimed_.insert(files.begin(), files.end());
        if (files.empty()) return;
        survey.project["clips"] = places_of(files);
        survey.found.push_back(counted(files.size(), "file") + " of clips, avatars or colliders, in " +
                               join(places_of(files), ", "));
    }

    /// Comes after the clips and the recordings, whose names it goes by.
    void choose_profile(std::string name) {
        const bool has_own = std::filesystem::exists(folder_ / kStarterProfileName);
        if (name.empty() && has_own)
            Diagnostics().attempt([&] {
                const JsonView own = JsonView::read(folder_ / kStarterProfileName);
                if (own.find("extends") || own.find("bodies")) name = kStarterProfileName;
            });
        if (name.empty())
            name = has_default_specs_ || has_clips_named_for(default_profile_) ? default_profile_.name : "basic";
        const Profile profile = load_profile(name, folder_ / kProjectFileName);
        survey.project["profile"] = name;
        if (name == "basic" && !has_own) {
            const Path whole = std::filesystem::weakly_canonical(folder_ / ".");
            survey.starter = starter_profile(
                storable((whole.has_filename() ? whole : whole.parent_path()).filename().string()), profile, sources_);
        }
        if (profile.clip_rules.empty()) return assign_clips(profile);
        if (sources_.empty())
            return survey.missing.push_back("clips. Export each body type's as " + profile.clip_pattern);
        std::vector<Problem> warnings;
        report_clips(profile, read_fields_from_clips(profile, sources_, warnings));
    }

    void find_sheets_and_dumps() {
        constexpr size_t kLeastNumbers = 100;  // In a character's configuration.
        std::map<Path, size_t> dumped;
        for (const Path& file : find_files(folder_, {".csv", ".tsv", ".json", ".xlsx", ".ods", ".wiki"}, out_)) {
            if (claimed_.contains(file) || file.filename() == kLockFileName || file.filename() == kCombatLockFileName ||
                file.filename() == kHistoryFileName)
                continue;
            Diagnostics as_a_sheet;
            as_a_sheet.attempt([&] {
                // Other tables have a "duration" or a "speed" too.
                const FrameSheet sheet = read_sheet(file);
                if (!sheet.columns.contains(Column::Startup) ||
                    !(sheet.columns.contains(Column::Recovery) || sheet.columns.contains(Column::OnBlock)))
                    throw Error(file.generic_string(), "not a frame sheet");
                if (!can_be_listed(relative_text(file, folder_))) return ask_to_rename("the frame sheet", file);
                survey.project["sheets"].push_back(relative_text(file, folder_));
                survey.found.push_back(fmt::format("a frame sheet of {}, {}", counted(sheet.moves.size(), "move"),
                                                   relative_text(file, folder_)));
            });
            if (as_a_sheet.errors.empty() || extension_of(file) != ".json") continue;
            Diagnostics().attempt(
                [&] { dumped[file.parent_path()] += size_t{read_dump_leaves(file).size() >= kLeastNumbers}; });
        }
        const auto most = std::ranges::max_element(dumped, {}, [](const auto& entry) { return entry.second; });
        if (most == dumped.end() || most->second < 2) return;
        const std::string path = relative_text(most->first / ".", folder_);
        if (!can_be_listed(path)) return ask_to_rename("the dump", most->first);
        survey.project["dump"] = {{"path", path}, {"bodies", Json::object()}};
        survey.found.push_back(
            fmt::format("what looks like a configuration dump of {}, in {}", counted(most->second, "file"), path));
        survey.missing.emplace_back(
            R"(which of the dump's files is which body type. Fill in "bodies", as {"file name": "MediumMale"})");
    }

    FolderSurvey survey{{{"format", kFormat}, {"profile", nullptr}}, {}, {}};

private:
    /// By the part of its clips' names that never changes, such as "Ani_Avatar_".
    [[nodiscard]] bool has_clips_named_for(const Profile& profile) const {
        const std::string mark = lower(profile.clip_pattern.substr(0, profile.clip_pattern.find('{')));
        const auto has_it = [&](const std::string& name) { return lower(name).find(mark) != std::string::npos; };
        return std::ranges::any_of(sources_, [&](const ClipSource& source) {
            return has_it(source.input.path) || std::ranges::any_of(source.contents.clips, has_it, &RootTrack::name);
        });
    }

    void assign_clips(const Profile& profile) {
        if (sources_.empty()) {
            survey.missing.emplace_back("clips. With none, framewise check --record makes a table from your engine");
            return;
        }
        std::erase_if(sources_, [](const ClipSource& source) { return !can_be_listed(source.input.path); });
        propose_assignments(profile, sources_, survey.missing);
        for (const ClipSource& source : sources_) {
            for (const auto& [take, body, action] : source.assignments) {
                Json& entry = survey.project["assign"].emplace_back(Json{{"file", source.input.path}});
                if (!take.empty()) entry["take"] = take;
                entry.update({{"body", body}, {"action", action}});
                survey.found.push_back(fmt::format("{}'s {} in {}, by its name", body, action, source.input.path));
            }
        }
        if (!survey.project.contains("assign"))
            survey.missing.emplace_back(R"(which clip is which action. Say so under "assign")");
        std::vector<Problem> warnings;
        (void)read_fields_from_clips(profile, sources_, warnings);
        for (const Problem& warning : warnings) survey.missing.push_back(warning.text());
    }

    void ask_to_rename(std::string_view what, const Path& path) {
        survey.missing.push_back(fmt::format("{} {}: a project can list it only by a path in UTF-8, with no backslash",
                                             what, relative_text(path, folder_)));
    }

    /// The folder's own subfolders that hold them, or "." if it holds any itself.
    [[nodiscard]] std::vector<std::string> places_of(const std::vector<Path>& files) const {
        std::set<std::string> places;
        for (const Path& file : files) {
            const std::string path = relative_text(file, folder_);
            const std::string place = path.substr(0, path.find('/'));
            if (place == path || !can_be_listed(place)) return {"."};
            places.insert(place);
        }
        return {places.begin(), places.end()};
    }

    void report_clips(const Profile& profile, const Findings& findings) {
        for (const BodyType& body : profile.bodies) {
            std::vector<std::string> reasons;
            for (const Gap& gap : findings.gaps) {
                if (gap.owner == body.name && std::ranges::count(reasons, gap.why) == 0) reasons.push_back(gap.why);
            }
            if (std::ranges::count(findings.readings, body.name, &Reading::owner) == 0) {
                survey.missing.push_back(fmt::format("every clip of {}, such as {}", body.name,
                                                     profile.clip_name(body, profile.clip_rules.front().clip)));
            } else if (!reasons.empty()) {
                survey.missing.push_back(fmt::format("for {}: {}", body.name, join(reasons, "; ")));
            }
        }
    }

    Path folder_;
    Path out_;
    std::set<Path> claimed_;
    std::vector<ClipSource> sources_;
    Profile default_profile_ = load_profile("", {});
    bool has_default_specs_ = false;
};

}  // namespace

FolderSurvey survey_folder(const Path& folder, const std::string& profile, const Batch& batch,
                           Diagnostics& diagnostics) {
    if (!is_a_folder(folder)) throw Error(folder.generic_string(), "no such folder");
    Surveyor surveyor(folder);
    surveyor.find_clips(batch, diagnostics);
    surveyor.find_recordings();
    surveyor.choose_profile(profile);
    surveyor.find_sheets_and_dumps();
    return surveyor.survey;
}

}  // namespace framewise
