#include "extract/camera/lens_solve.h"

#include <algorithm>

#include "extract/camera/marked_frames.h"

namespace framewise {
namespace {

Tracks sample_of(const Tracks& tracks, int frames, const LensSolveOptions& options) {
    double places = 1;
    for (const Track& track : tracks.all) places += static_cast<double>(track.places.size());
    const double share = options.tracks_a_frame * frames / places;
    Tracks sample{{}, tracks.centre, tracks.unit, tracks.seconds};
    for (size_t i = 0; i < tracks.all.size(); ++i) {
        if (static_cast<double>(sample.all.size()) <= share * static_cast<double>(i))
            sample.all.push_back(tracks.all[i]);
    }
    return sample;
}

/// The frames, within so many seconds, over which the camera turns furthest.
SolvedLens widest_turn(const CameraPath& path, const std::vector<double>& seconds, double window_seconds) {
    constexpr size_t kStride = 6;  // Frames between the starts that are tried.
    SolvedLens best;
    for (size_t from = 0; from < seconds.size(); from += kStride) {
        if (!path.poses[from]) continue;
        const Vec3 ahead = path.lens.ray(*path.poses[from], path.lens.centre);
        SolvedLens tried{.first = static_cast<int>(from)};
        for (size_t to = from; to < seconds.size() && seconds[to] < seconds[from] + window_seconds; ++to) {
            if (!path.poses[to]) continue;
            const double cosine = dot(ahead, path.lens.ray(*path.poses[to], path.lens.centre));
            tried.turn = std::max(tried.turn, std::acos(std::clamp(cosine, -1.0, 1.0)));
            tried.last = static_cast<int>(to);
        }
        if (tried.turn > best.turn) best = tried;
    }
    return best;
}

}  // namespace

LensSurvey::LensSurvey(const Tracks& tracks, double degrees, int first, int marked, int last,
                       const LensSolveOptions& options)
    : sample_(sample_of(tracks, last - first + 1, options)),
      path_(reconstruct(sample_, lens_of(degrees, tracks.centre), FocalFreedom::Zooms, first, marked, last,
                        options.structure)
                .path),
      options_(options) {}

std::optional<int> LensSurvey::zoom_frame() const {
    for (size_t frame = 0, before = 0; frame < path_.poses.size(); ++frame) {
        if (!path_.poses[frame]) continue;
        while (!path_.poses[before] || sample_.seconds[before] < sample_.seconds[frame] - options_.zoom_seconds)
            ++before;
        if (std::abs(std::log(path_.poses[frame]->zoom / path_.poses[before]->zoom)) > options_.least_zoom)
            return static_cast<int>(frame);
    }
    return std::nullopt;
}

std::optional<SolvedLens> LensSurvey::solve() const {
    SolvedLens solved = widest_turn(path_, sample_.seconds, options_.window_seconds);
    StructureOptions structure = options_.structure;
    structure.wide_iterations = options_.iterations;
    structure.wide_keyframes = std::numeric_limits<size_t>::max();
    structure.map.function_tolerance /= 10;
    Lens lens = path_.lens;
    for (int round = 0; round < options_.most_rounds && solved.turn > options_.least_turn; ++round) {
        const CameraPath path =
            reconstruct(sample_, lens, FocalFreedom::Shared, solved.first, solved.first, solved.last, structure).path;
        const double change = std::abs(std::log(path.lens.focal / lens.focal));
        lens = path.lens;
        solved.turn = widest_turn(path, sample_.seconds, options_.window_seconds).turn;
        if (!std::isfinite(change) || solved.turn < options_.least_turn) break;
        if (change > options_.settled_share) continue;
        solved.vertical_degrees = lens.vertical_degrees();
        solved.sigma = std::hypot(options_.least_sigma, options_.sigma_radians / solved.turn);
        return solved;
    }
    return std::nullopt;
}

}  // namespace framewise
