// A body's size and speed follow from where the ray through its feet meets the ground, so one wrong mark scales every
// figure, and no interval can show that. Here each mark is held against the others, and against the footage.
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

struct Contradictions {
    std::string failure{};  ///< Which marks disagree, if any do.
    std::vector<std::string> warnings{};
};

/// Finds none where the subject cannot be placed at all, which `place_subject` explains.
[[nodiscard]] Contradictions find_contradictions(const SubjectView& view, const CameraSolve& camera,
                                                 const OtherMarks& marks);

/// Whether a jump's fitted flight has the body well off the ground at that time.
[[nodiscard]] bool is_in_flight(const Figure& jump, double seconds);

}  // namespace framewise
