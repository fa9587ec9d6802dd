#include "measure/motion/path_figure.h"

#include <fmt/core.h>

#include "measure/motion/filmed_figures.h"
#include "measure/motion/traced_figures.h"

namespace framewise {
namespace {

Figures figures_that_hold(FigureKind kind, const BodyPath& path, const PathContext& context) {
    using enum FigureKind;
    const bool is_filmed = context.grain == Grain::Filmed;
    switch (kind) {
        case Speed:
        case RisePerSecond:
        case FallSpeed:
        case SlopeSpeed:
            return is_filmed ? steady_figure(path, direction_of(kind), kind) : traced_rate(path, kind, context);
        case Ground:
        case Rise:
        case Seconds:
            return is_filmed ? filmed_move(path) : traced_move(path, context);
        case SecondsToSpeed:
        case SecondsToStop:
            return is_filmed ? filmed_response(path, kind) : traced_response(path, kind, context);
        case BurstSpeed:
        case BurstSeconds:
            return dash_figures(path, context.grain);
        case Apex:
        case AirSeconds:
        case Gravity:
        case FallGravity:
        case EndFallSpeed:
            return is_filmed ? filmed_two_sided_jump(path) : traced_flight(path, kind, context);
        default:
            return {};
    }
}

}  // namespace

Direction direction_of(FigureKind rate) {
    if (rate == FigureKind::RisePerSecond) return Direction::Up;
    if (rate == FigureKind::FallSpeed) return Direction::Down;
    return rate == FigureKind::SlopeSpeed ? Direction::Along : Direction::Level;
}

Figures path_figure(FigureKind kind, const BodyPath& path, const PathContext& context) {
    constexpr size_t kLeastPoints = 4;
    if (path.size() < kLeastPoints) return Figures::none("the path is too short to read");
    return figures_that_hold(kind, path, context).only(kind);
}

}  // namespace framewise
