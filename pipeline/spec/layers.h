// A spec may extend another, or a preset, and that one a third. These layers are kept apart, not merged, so that each
// value knows its own file: a path is relative to it, and an error names it.
#pragma once

#include <optional>

#include "core/built_in_file.h"
#include "core/keyed_json.h"
#include "pipeline/spec/spec.h"

namespace framewise {

/// A file that a key names, and whose content bears on the result.
struct NamedFile {
    Path path;
    std::string key;
    bool is_a_scene = false;
};

/// A spec and those that it extends, nearest first. A key comes whole from the nearest layer that has it.
class SpecLayers {
public:
    /// Adds it, and those that it extends, under the layers so far.
    void add(JsonView json);

    /// These four are as `KeyedJson`'s.
    [[nodiscard]] std::optional<KeyedJson> find(std::string_view key) const;
    [[nodiscard]] KeyedJson at(std::string_view key) const;
    [[nodiscard]] std::vector<KeyedJson> items(std::string_view key) const;
    [[nodiscard]] std::optional<double> find_number(std::string_view key) const;
    [[nodiscard]] std::string text(std::string_view key) const { return find(key) ? find(key)->text() : ""; }
    /// The size of the picture that this value's pixels are of, if its own file gives one.
    [[nodiscard]] std::optional<KeyedJson> picture_of(const JsonView& value) const;

    /// The layers' own files. A built-in preset is no file.
    [[nodiscard]] std::vector<Path> files() const;
    /// At any depth, in the order in which their keys are declared.
    [[nodiscard]] std::vector<NamedFile> named_files() const;

    /// The one that the spec names, or else `given_profile`, or else the default. Throws an `Error`.
    [[nodiscard]] std::shared_ptr<const Profile> profile() const;

    std::vector<JsonView> views;
    std::shared_ptr<const Profile> given_profile{};  ///< By a project, or by a flag.
    const SpecFormat* format = &built_in_spec_format();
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

/// The whole spec. Throws an `Error`.
[[nodiscard]] Spec spec_for(const SpecLayers& layers, const Path& video, const Path& name);

}  // namespace framewise
