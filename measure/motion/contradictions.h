// Cross-checks the user's marks. A body's size and speed follow from where the ray through its feet meets the ground,
// so one wrong mark scales every figure, and no interval can show that. Each mark is compared with the others, and
// with the footage.
#pragma once

#include "measure/motion/figure.h"
#include "measure/motion/placement.h"

namespace framewise {

/// What a spec says beyond what the camera was solved from.
struct OtherMarks {
    bool has_landmarks = false;
    std::optional<KnownLength> known_length{};  ///< Beside landmarks.
    std::optional<double> ground_height{};      ///< Beside a scene.
    bool enters_water = false;                  ///< One of its reads is of wading or swimming.
};

struct HeightRange {
    double least = 0;
    double most = 0;

    [[nodiscard]] bool hold(double metres) const { return metres >= least && metres <= most; }
};

struct Contradictions {
    std::string failure{};  ///< Which marks disagree, if any do.
    std::vector<std::string> warnings{};
};

struct ContradictionOptions {
    /// Two sources of the scale contradict each other if they differ by more than this share.
    double most_disagreement = 0.05;
    /// Parallax is allowed this share more. It is up to 4% off for sound marks, since a tracked landmark slides.
    double parallax_error = 0.03;
    /// Metres. For a body outside this, places are probably in centimetres or inches.
    HeightRange any_body{0.05, 30};
    /// Metres. Ground that nothing confirms is believed only if it makes the body this tall.
    HeightRange usual_body{0.7, 2.6};
    /// How far outside its box the feet may be marked, as a share of the box's height.
    double feet_margin = 0.2;
    /// Pixels by which a known length's two ends may be off between them.
    double length_click_error = 4;
    /// Metres within which two landmarks stand on one floor.
    double same_height = 0.02;
    /// The share of a jump's height above which the body is surely in the air.
    double in_flight_share = 0.1;
};

/// Finds none where the subject cannot be placed at all, which `place_subject` explains.
[[nodiscard]] Contradictions find_contradictions(const SubjectView& view, const CameraSolve& camera,
                                                 const OtherMarks& marks, const ContradictionOptions& options = {});

/// Whether a jump's fitted flight has the body well off the ground at that time.
[[nodiscard]] bool is_in_flight(const Figure& jump, double seconds, const ContradictionOptions& options = {});

}  // namespace framewise
