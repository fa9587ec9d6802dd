// A recording's spec: what to measure in a video, and what a person has marked or corrected in it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "core/profile.h"
#include "core/signals/body_series.h"
#include "core/signals/camera.h"
#include "core/signals/surface.h"
#include "measure/count/count.h"

namespace framewise {

class Read;
struct BareVideo;
struct SpecFormat;

/// What a spec says of the world that its video shows.
struct SpecWorld {
    std::vector<Landmark> landmarks{};
    std::map<std::string, Vec3> places{};       ///< Of the landmarks, marked or not, and the scene's nodes.
    std::set<std::string> ambiguous_places{};   ///< Names that landmarks at different places share.
    std::optional<KnownLength> known_length{};  ///< Beside landmarks, it only checks them.
    std::optional<double> body_height{};        ///< Gives the known length, once the body's ends are found.
    std::optional<double> vertical_degrees{};
    std::shared_ptr<const Surface> surface{};
    std::optional<double> ground_height{};  ///< Beside a scene, it only checks that.
    std::optional<double> water_level{};
    std::optional<Pixel> feet{};
};

/// What a person can correct. Any other name in a correction's `of` is a cue's.
enum class Corrected { Hitlag, VictimHitlag, Onset, Cut, Cue };

struct SpecCorrection {
    Corrected of = Corrected::Hitlag;
    std::string cue;
    Correction correction;
};

/// One entry of a spec's `measure`.
struct SpecRead {
    std::string kind;  ///< Its `read`, such as "count".
    std::shared_ptr<const Read> read;
};

/// The format with the kinds of read in pipeline/reads/.
[[nodiscard]] const SpecFormat& built_in_spec_format();

struct Spec {
    Path video;
    Path name{};              ///< The file that a message about this recording names.
    Path attack_table{};      ///< If it looks an attack up in one.
    std::string unmatched{};  ///< Why a preset has no reads for this video, if so.
    std::string published_at{};
    std::string character{};
    double game_fps = 60;
    std::optional<Mark> subject{};  ///< Found automatically if empty.
    std::optional<Mark> victim{};
    Path learned{};  ///< Empty for the built-in hitlag model.
    std::optional<Freeze> freeze{};
    std::vector<CueMark> cues{};
    std::string body{};
    SpecWorld world{};
    std::optional<MeterMark> meter{};
    std::vector<SpecRead> reads{};
    std::vector<SpecCorrection> corrections{};
    std::shared_ptr<const Profile> profile{};  ///< Names its actions and fields. Null only for a bare video.
    std::vector<std::string> unused{};         ///< Warnings of input that no read uses.
    const SpecFormat* format = &built_in_spec_format();

    [[nodiscard]] bool has_read(std::string_view kind) const;

    /// Its reads of one class, in order.
    template <typename Derived>
    [[nodiscard]] std::vector<const Derived*> reads_of() const {
        std::vector<const Derived*> found;
        for (const SpecRead& entry : reads) {
            if (const auto* read = dynamic_cast<const Derived*>(entry.read.get())) found.push_back(read);
        }
        return found;
    }
};

/// For a video that has no spec: its hitlag is counted.
[[nodiscard]] Spec bare_spec(const Path& video, const BareVideo& bare);

}  // namespace framewise
