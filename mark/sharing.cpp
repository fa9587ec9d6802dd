// What the takes of a folder have in common: the preset that they extend, and what has been learned of their game.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "extract/video/thumbnails.h"
#include "mark/spec_document.h"
#include "mark/spec_files.h"
#include "mark/takes.h"

namespace framewise {
namespace {

bool names_a_frame(const Json& value) {
    if (value.is_object() && (value.contains("frame") || value.contains("frames"))) return true;
    return value.is_structured() && std::ranges::any_of(value, names_a_frame);
}

bool says_reviewed(const Path& file) {
    bool is_reviewed = false;
    Diagnostics().attempt([&] {
        const std::optional<JsonView> spec = stored(file);
        is_reviewed = spec && spec->find("reviewed") && spec->at("reviewed").boolean();
    });
    return is_reviewed;
}

/// The shared reads, and then those of the spec's own that are not among them.
Json with_reads(Json reads, const Json& own) {
    for (const Json& read : own) {
        if (std::ranges::none_of(reads, [&](const Json& each) { return nlohmann::json(each) == nlohmann::json(read); }))
            reads.push_back(read);
    }
    return reads;
}

}  // namespace

std::string Takes::adopt(const Path& preset, const Json& reads, std::optional<size_t> except) {
    const std::string base = JsonView::read(preset).text_or("extends", "");
    std::vector<std::string> remarks;
    std::vector<std::string> apart;
    for (size_t take = 0; take < takes_.size(); ++take) {
        const Path& file = takes_[take].spec;
        Diagnostics unread;
        unread.attempt([&] {
            const std::optional<JsonView> spec = take == except ? std::nullopt : stored(file);
            if (!spec) return;
            const std::string extends = spec->text_or("extends", "");
            if (!extends.empty() && !same_ignoring_case(extends, base) && !same_ignoring_case(extends, built_in_) &&
                !is_same_file(path_from(file, extends), preset))
                throw Error(file.generic_string(), "it extends another");
            Json keys{{"extends", relative_text(preset, file.parent_path())}};
            if (const auto own = spec->find("measure"); own && !reads.empty())
                keys["measure"] = with_reads(reads, own->raw());
            remarks.push_back(amend_spec(file, keys));
        });
        if (!unread.errors.empty()) apart.push_back(relative_text(file, folder_));
    }
    if (!apart.empty())
        remarks.push_back("Left as they are, since they extend another file or cannot be read: " + some_of(apart) +
                          ".");
    std::erase(remarks, "");
    return join(remarks, " ");
}

Json Takes::share(size_t take, Json spec, Box picture) {
    const Path& own = takes_.at(take).spec;
    const RecordingJob job = job_with(take, spec);
    const Spec whole = job.spec();
    const std::string extends = spec.value("extends", "");
    const Path file = extends.empty() || is_a_built_in_preset(extends) ? preset_file_ : path_from(own, extends);
    const std::optional<JsonView> known = stored(file);
    Json preset = known ? editable(*known, picture) : Json::object();
    if (is_a_built_in_preset(extends) && !preset.contains("extends")) preset["extends"] = extends;
    preset["picture"] = {json_number(picture.width), json_number(picture.height)};
    if (spec.contains("cues") && std::ranges::count(whole.cues, CueActive::AsOnFrame, &CueMark::active) > 0)
        throw Error(own.generic_string(),
                    "a cue that is active \"as on a frame\" is this video's alone; make it dim or bright to share it");
    for (const char* key : {"subject", "victim", "cues", "meter", "gameFps", "character", "body", "bodyHeight",
                            "verticalFov", "freeze"}) {
        if (spec.contains(key)) preset[key] = spec[key];
        spec.erase(key);
    }
    // A read that names a frame, as a count by hand does, is of this video alone.
    Json reads = Json::array();
    if (spec.contains("measure") && !job.layers().find("items"))
        std::ranges::remove_copy_if(spec["measure"], std::back_inserter(reads), names_a_frame);
    if (!reads.empty()) preset["measure"] = reads;
    if (!reads.empty() && reads.size() == spec["measure"].size()) spec.erase("measure");
    const std::string remark = replace_spec(file, preset, picture);
    spec["extends"] = relative_text(file, own.parent_path());
    return {{"spec", spec}, {"remark", trim(remark + " " + adopt(file, reads, take))}};
}

Json Takes::settings() const {
    Json settings{{"extends", built_in_}, {"presets", Json::array()}};
    for (const BuiltInFile& preset : built_in_presets()) settings["presets"].push_back(preset.name);
    const std::optional<JsonView> preset = stored(preset_file_);
    if (!preset) return settings;
    settings.update({{"extends", preset->text_or("extends", "")}, {"character", preset->text_or("character", "")}});
    if (const auto rate = preset->find("gameFps")) settings["gameFps"] = rate->number();
    return settings;
}

std::string Takes::set_for_all(const Json& keys) {
    Json chosen = Json::object();
    if (!built_in_.empty() && !stored(preset_file_)) chosen["extends"] = built_in_;
    for (const char* key : {"extends", "character", "gameFps"}) {
        if (keys.contains(key)) chosen[key] = keys[key];
    }
    // So that a slip does not leave a preset that no take can be opened with.
    SpecLayers layers;
    layers.add(JsonView::parse(json_text(chosen), preset_file_));
    static_cast<void>(layers.find_number("gameFps"));
    const std::string remark = amend_spec(preset_file_, chosen);
    return std::string(trim(remark + " " + adopt(preset_file_, Json::array(), std::nullopt)));
}

std::vector<Path> Takes::reviewed_specs() const {
    std::vector<Path> specs;
    for (const MarkedTake& take : takes_) {
        if (says_reviewed(take.spec)) specs.push_back(take.spec);
    }
    return specs;
}

size_t Takes::teach_the_rest(const Path& learned) {
    size_t count = 0;
    for (size_t take = 0; take < takes_.size(); ++take) {
        const Path& file = takes_[take].spec;
        // A reviewed take's corrections are to the events that it had then.
        if (says_reviewed(file)) continue;
        Diagnostics().attempt([&] {
            if (const std::optional<RecordingJob> job = stored_job(take))
                static_cast<void>(job->layers());                       // Another program's JSON is not ours to amend.
            static_cast<void>(Thumbnails(takes_[take].video).jpeg(0));  // What is no video gets no spec.
            Json keys = stored(file) ? Json::object() : new_spec(take);
            keys["learned"] = relative_text(learned, file.parent_path());
            amend_spec(file, keys);
            ++count;
        });
    }
    return count;
}

}  // namespace framewise
