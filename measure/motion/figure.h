// What one read of a path or a meter gives.
#pragma once

#include <string>
#include <vector>

#include "core/reading.h"
#include "measure/path/polynomial_fit.h"

namespace framewise {

/// What a figure's fit is drawn against.
enum class Plotted { LevelSpeed, Height, Fill };

struct Figure {
    FigureKind kind{};
    Estimate estimate{};
    std::string remark{};  ///< What was seen, such as "steady for 2.1 s".
    Plotted plotted = Plotted::Height;
    std::vector<Sample> fit{};
};

struct Figures {
    std::vector<Figure> all{};
    std::string failure{};  ///< Why there is none, and what to record instead.

    /// Of the kinds that were asked for, those that could not be had although others could, and why.
    std::vector<std::pair<FigureKind, std::string>> missing{};

    /// The one of that kind, or why there is none.
    [[nodiscard]] Figures only(FigureKind kind) const {
        for (const Figure& figure : all) {
            if (figure.kind == kind) return {{figure}};
        }
        return none(failure.empty() ? "this path does not show that figure" : failure);
    }

    [[nodiscard]] static Figures none(std::string why) { return {{}, std::move(why)}; }
};

/// Standard deviations in a 95% interval.
constexpr double kSigmas = 1.96;

}  // namespace framewise
