// The keys of a spec. Those of each read are declared with the read, in pipeline/reads/.
#pragma once

#include <utility>

#include "core/keyed_json.h"
#include "pipeline/reads/read.h"

namespace framewise {

/// The kinds of read that a spec may ask for, and the keys that follow from them.
struct SpecFormat {
    explicit SpecFormat(std::vector<ReadKind> read_kinds);

    /// In any letter case. Null if there is none.
    [[nodiscard]] const ReadKind* find(std::string_view kind) const;
    [[nodiscard]] bool gives_counts(std::string_view kind) const;
    /// Of one entry of `measure`.
    [[nodiscard]] const schema::Type& read_type() const;

    /// Calls one of the optional functions of each kind that has it.
    template <typename Function, typename... Arguments>
    void call_each(Function ReadKind::* function, Arguments&... arguments) const {
        for (const ReadKind& kind : kinds) {
            if (kind.*function != nullptr) (kind.*function)(arguments...);
        }
    }

    std::vector<ReadKind> kinds;
    schema::Type type;
};

/// The roles of a spec's values, for the code that treats them alike wherever they are declared.
namespace role {
/// Pixels, which are scaled from the spec's `picture` to the video.
constexpr const char* kBox = "box";
constexpr const char* kPoint = "point";
/// The path of a file whose content is part of the cache's key, and of a reading's inputs.
constexpr const char* kFile = "file";
/// The same for a scene, with the buffers beside it.
constexpr const char* kScene = "scene";
/// A path that says only where the video or another layer is. Its text is no part of the cache's key.
constexpr const char* kLocation = "location";
/// The name of one of the profile's actions.
constexpr const char* kAction = "action";
}  // namespace role

/// In the order of `Corrected`. A cue cannot have one of these names.
[[nodiscard]] std::vector<std::string> correctable_events();

[[nodiscard]] schema::Type box_type();
[[nodiscard]] schema::Type point_type();
[[nodiscard]] schema::Type file_type();
/// Two frames' numbers. `form` completes "expected ...".
[[nodiscard]] schema::Type frames_type(std::string form = "[first, last]");
/// The second has to be at least `least_length` after the first.
[[nodiscard]] std::pair<int, int> read_frames(const KeyedJson& frames, int least_length);

}  // namespace framewise
