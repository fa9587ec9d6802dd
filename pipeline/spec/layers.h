// The JSON behind a spec, for the files that read its parts.
#pragma once

#include <optional>
#include <utility>

#include "core/built_in_file.h"
#include "core/json.h"
#include "pipeline/spec/spec.h"

namespace framewise {

/// A spec and those that it extends, nearest first. Each value keeps its own file, for paths and for errors.
class SpecLayers {
public:
    /// Adds it, and those that it extends, under the layers so far.
    void add(JsonView json);

    [[nodiscard]] std::optional<JsonView> find(std::string_view key) const;
    [[nodiscard]] std::string text(std::string_view key) const { return find(key) ? find(key)->text() : ""; }
    [[nodiscard]] std::vector<JsonView> items(std::string_view key) const;
    /// The size of the picture that this value's pixels are of, if its own file gives one.
    [[nodiscard]] std::optional<JsonView> picture_of(const JsonView& value) const;

    /// The specs' own files, and then the scene. A built-in preset is no file.
    [[nodiscard]] std::vector<Path> files() const;

    /// The one that the spec names, or else `given_profile`, or else the default. Throws an `Error`.
    [[nodiscard]] std::shared_ptr<const Profile> profile() const;

    std::vector<JsonView> views;
    std::shared_ptr<const Profile> given_profile{};  ///< By a project, or by a flag.
};

/// A file, or the name of a built-in preset. `document` is the file that names it, if one does.
[[nodiscard]] JsonView read_preset(const std::string& name, const Path& document);

[[nodiscard]] std::vector<BuiltInFile> built_in_presets();

/// All that does not depend on the reads. With no video, boxes are checked but not scaled.
[[nodiscard]] Spec read_marks(const SpecLayers& layers, const Path& video);

/// Adds one entry of a `measure` list. `shown` is what the video's name says it shows, which names its counts.
void add_read(const JsonView& entry, const SpecLayers& layers, const std::string& shown, Spec& spec);

struct ChosenReads {
    std::optional<JsonView> list{};  ///< Empty if the spec has no reads, or no item matches.
    bool is_by_name = false;         ///< The spec has items, so the video's name chose.
};

/// Those of the first item that matches what the video's name shows, or else the spec's `measure`.
[[nodiscard]] ChosenReads chosen_reads(const SpecLayers& layers, const std::string& shown);

/// A warning for the keys of the world and the meter that are given, and that the spec's reads do not use.
[[nodiscard]] std::vector<std::string> unused_keys(const SpecLayers& layers, const Spec& spec);

/// The whole spec. Throws an `Error`.
[[nodiscard]] Spec spec_for(const SpecLayers& layers, const Path& video, const Path& name);

[[nodiscard]] std::vector<JsonView> exactly(size_t count, const JsonView& list, std::string_view shape);
[[nodiscard]] std::pair<int, int> read_frames(const JsonView& list, std::string_view shape, int least_length);

}  // namespace framewise
