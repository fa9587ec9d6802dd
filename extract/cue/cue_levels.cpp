#include "extract/cue/cue_levels.h"

#include <algorithm>
#include <cmath>

#include "extract/cue/ruler.h"

namespace framewise {
namespace {

/// On real HUDs, an element that changed keeps under half of its edges, and a steady one at least four fifths.
constexpr double kLeastSurviving = 0.64;
/// Greying out takes away about three quarters of an element's contrast. A bright backdrop takes less than this.
constexpr double kLeastDrop = 0.5;
/// The change in the ring, as a share of that in the box. The world's changes are the same in both.
constexpr double kConfined = 0.25;
constexpr double kUnconfined = 0.5;
/// An element with no edges has changed if its colour moved this many levels.
constexpr double kPlainColourChange = 25;
/// The mean distance of the levels from 0 or 1, beyond which there are not just two looks.
constexpr double kMostScatter = 0.15;
constexpr double kCleanScatter = 0.06;
constexpr double kConvincing = 0.4;  // A pair of looks with this merit is not looked for again.
constexpr double kPlain = 0.8;       // With this much, no other is.
constexpr size_t kMostSeeds = 8;
constexpr size_t kLongestFade = 12;  // Frames.
constexpr size_t kMostLooksSorted = 120;

/// Places in `kept` either side of the sharpest changes, the sharpest first.
std::vector<std::pair<size_t, size_t>> sharpest_changes(const CueProbe& probe) {
    constexpr float kLeastStep = 1.5F;
    std::vector<float> steps;
    for (const KeptLook& look : probe.kept) steps.push_back(probe.surprises[static_cast<size_t>(look.frame)]);
    std::vector<std::pair<size_t, size_t>> changes;
    while (changes.size() < kMostSeeds) {
        const auto peak = static_cast<size_t>(std::ranges::max_element(steps) - steps.begin());
        const float height = steps[peak];
        if (height < kLeastStep) break;
        size_t first = peak;
        size_t last = peak;
        while (first > 1 && peak - first < kLongestFade && steps[first - 1] > height / 3) --first;
        while (last + 1 < steps.size() && last - peak < kLongestFade && steps[last + 1] > height / 3) ++last;
        std::fill(steps.begin() + static_cast<std::ptrdiff_t>(first),
                  steps.begin() + static_cast<std::ptrdiff_t>(last) + 1, 0.0F);
        changes.emplace_back(first - 1, last);
    }
    return changes;
}

struct TwoLooks {
    Ruler ruler;
    double ring_share = 0;
    double scatter = 0;
    double merit = 0;  ///< 0 where it is not the element that differs between them.
};

/// The places in a ruler's levels where they cross from one look to the other.
std::vector<size_t> crossings(const Ruler& ruler) {
    std::vector<size_t> places;
    for (size_t i = 1; i < ruler.levels.size(); ++i) {
        if ((ruler.levels[i] > 0.5) != (ruler.levels[i - 1] > 0.5)) places.push_back(i);
    }
    return places;
}

double scatter_of(const Ruler& ruler) {
    double sum = 0;
    for (const float level : ruler.levels) sum += std::abs(level - (level > 0.5 ? 1.0 : 0.0));
    return sum / static_cast<double>(ruler.levels.size());
}

/// The change in the ring as a share of that in the box.
double ring_share_of(const Ruler& ruler, double scatter, const std::vector<KeptLook>& sample,
                     const LookLayout& layout) {
    if (!ruler.by_edges) {
        const Change colour = colour_change(ruler.one.mean, ruler.zero.mean, layout, layout.ring());
        return colour.ring / (colour.box + 1e-6) / 1.5;  // Colours are stored blurred, and bleed into the ring.
    }
    const Change lost = lost_edges(ruler.one.mean, ruler.zero.mean, layout);
    // The rest of an element, or its neighbours, grey out with it: cleanly, and leaving fewer edges than they had. A
    // world that starts to move looks so on average, but not from one frame to the next, and seldom comes back.
    const auto only_fades = [&](const cv::Mat& one, const cv::Mat& zero) {
        return lost_edges(zero, one, layout).box < 0.6 * lost_edges(one, zero, layout).box;
    };
    const std::vector<size_t> turns = crossings(ruler);
    const size_t fuller = ruler.levels[turns.at(0)] > 0.5 ? turns[0] : turns[0] - 1;
    const bool is_with_neighbours =
        scatter < kCleanScatter && only_fades(ruler.one.mean, ruler.zero.mean) &&
        (turns.size() > 1 || only_fades(sample[fuller].look, sample[2 * turns[0] - 1 - fuller].look));
    return lost.ring / (lost.box + 1e-6) / (is_with_neighbours ? 8 : 1);
}

TwoLooks judge(const Ruler& ruler, const std::vector<KeptLook>& sample, const LookLayout& layout) {
    constexpr double kLongEnough = 10;   // A look that is seen fewer times may be a passing effect.
    constexpr double kFullEdges = 100;   // The energy of a sharp element's edges.
    constexpr double kFullColour = 150;  // The change of a key that lights.
    TwoLooks looks{ruler, 1, scatter_of(ruler)};
    if (ruler.drop() < kLeastDrop) return looks;
    looks.ring_share = ring_share_of(ruler, looks.scatter, sample, layout);
    if (looks.ring_share > kUnconfined) return looks;
    double strength = 0;
    if (ruler.by_edges) {
        // A faint element on a sharp, still backdrop leaves most edges standing, but gives itself away by turning
        // again.
        const bool recurs =
            crossings(ruler).size() > 2 && looks.ring_share < kConfined / 2 && looks.scatter < kMostScatter;
        if (recurs || surviving_share(ruler.one.mean, ruler.zero.mean, layout) < kLeastSurviving)
            strength = lost_edges(ruler.one.mean, ruler.zero.mean, layout).box / kFullEdges;
    } else {
        const double change = colour_change(ruler.one.mean, ruler.zero.mean, layout, layout.ring()).box;
        if (change > kPlainColourChange && looks.ring_share < kConfined) strength = std::pow(change / kFullColour, 2);
    }
    const auto ones = static_cast<size_t>(std::ranges::count_if(ruler.levels, [](float level) { return level > 0.5; }));
    const auto rarer = static_cast<double>(std::min(ones, ruler.levels.size() - ones));
    looks.merit = std::pow(std::min(strength, 1.0), 0.25) * std::max(1 - 3 * looks.scatter, 0.05) *
                  (1 - looks.ring_share / kUnconfined) * std::sqrt(std::min(rarer / kLongEnough, 1.0));
    return looks;
}

class LookSearch {
public:
    /// It works on looks from all through the video, and on those round the changes, which may be rare.
    LookSearch(const CueProbe& probe, const std::vector<std::pair<size_t, size_t>>& changes) : layout_(probe.layout) {
        constexpr size_t kRound = 3;
        for (size_t i = 0; i < probe.kept.size(); ++i) {
            const auto is_near = [&](const auto& change) {
                return (i <= change.first && i + kRound > change.first) ||
                       (i >= change.second && i < change.second + kRound);
            };
            if (i % (probe.kept.size() / kMostLooksSorted + 1) == 0 || std::ranges::any_of(changes, is_near))
                sample_.push_back(probe.kept[i]);
        }
    }

    /// The edges that last through the whole video are the element's, wherever the world moves.
    void try_lasting_edges() {
        std::vector<const cv::Mat*> all;
        for (const KeptLook& look : sample_) all.push_back(&look.look);
        const cv::Mat blank(1, layout_.length(), CV_8U, cv::Scalar(kNoEdge));
        try_ruler(Ruler(average({&blank}), average(all), true, layout_));
    }

    void try_change(const cv::Mat& a, const cv::Mat& b) {
        if (best && best->merit > kPlain) return;
        const bool a_has_more = has_more_edges(a, b);
        const cv::Mat& fuller = a_has_more ? a : b;
        const cv::Mat& fainter = a_has_more ? b : a;
        const Change colour = colour_change(a, b, layout_, layout_.ring());
        for (const bool by_edges : {true, false}) {
            const auto explains = [&](const Ruler& ruler) {
                return ruler.by_edges == by_edges && std::abs(ruler.level(a) - ruler.level(b)) > 0.7;
            };
            const bool is_promising =
                by_edges || colour.box > std::max(kPlainColourChange / 2, colour.ring / kUnconfined);
            if (is_promising && std::ranges::none_of(tried_, explains))
                try_ruler(Ruler(average({&fainter}), average({&fuller}), by_edges, layout_));
        }
    }

    /// An opaque element that compression blurs, or that lies on a see-through one, is told better by its colours.
    void try_colours_too() {
        constexpr double kMostResorted = 0.15;
        if (!best || !best->ruler.by_edges || best->scatter < kCleanScatter / 4) return;
        std::optional<Ruler> ruler =
            refined(Ruler(best->ruler.zero, best->ruler.one, false, layout_), sample_, layout_);
        if (ruler) ruler = refined(*ruler, sample_, layout_);
        if (!ruler || scatter_of(*ruler) > std::max(best->scatter, kCleanScatter)) return;
        double resorted = 0;
        for (size_t i = 0; i < sample_.size(); ++i)
            resorted += (ruler->levels[i] > 0.5) != (best->ruler.levels[i] > 0.5) ? 1 : 0;
        if (resorted < kMostResorted * static_cast<double>(sample_.size()))
            best = {*ruler, best->ring_share, scatter_of(*ruler), best->merit};
    }

    std::optional<TwoLooks> best;

private:
    [[nodiscard]] bool has_more_edges(const cv::Mat& a, const cv::Mat& b) const {
        return lost_edges(a, b, layout_).box > lost_edges(b, a, layout_).box;
    }

    void try_ruler(const Ruler& rough) {
        std::optional<Ruler> ruler = refined(rough, sample_, layout_);
        if (ruler && ruler->by_edges && has_more_edges(ruler->zero.mean, ruler->one.mean))
            ruler = Ruler(ruler->one, ruler->zero, true, layout_);
        if (ruler) ruler = refined(*ruler, sample_, layout_);
        if (!ruler) return;
        const TwoLooks looks = judge(*ruler, sample_, layout_);
        if (looks.merit > kConvincing || looks.scatter < kCleanScatter) tried_.push_back(*ruler);
        if (looks.merit > (best ? best->merit : 0)) best = looks;
    }

    const LookLayout& layout_;
    std::vector<KeptLook> sample_;
    std::vector<Ruler> tried_;
};

bool is_active_at_one(const Ruler& ruler, const CueProbe& probe) {
    const CueMark& mark = probe.mark;
    if (mark.active == CueActive::AsOnFrame)
        return ruler.level(std::ranges::lower_bound(probe.kept, mark.active_frame, {}, &KeptLook::frame)->look) > 0.5;
    const bool is_one_bright = prominence(ruler.one.mean, probe.layout) > prominence(ruler.zero.mean, probe.layout);
    return is_one_bright == (mark.active == CueActive::Bright);
}

}  // namespace

CueSeries read_levels(const CueProbe& probe) {
    CueSeries series{probe.mark, std::vector(probe.surprises.size(),
                                             CueFrame{probe.mark.active == CueActive::AsOnFrame ? 1.0F : 0.0F})};
    const std::vector<std::pair<size_t, size_t>> changes = sharpest_changes(probe);
    LookSearch search(probe, changes);
    search.try_lasting_edges();
    for (const auto& [before, after] : changes) search.try_change(probe.kept[before].look, probe.kept[after].look);
    search.try_colours_too();
    const std::optional<TwoLooks>& looks = search.best;
    if (!looks) return series;
    series.changes = true;
    if (looks->scatter > kMostScatter)
        series.doubt = "the box has more than two looks, or the world shows through too much";
    if (looks->ring_share > kConfined) series.doubt = "the picture round the box changes with it";
    const bool active_at_one = is_active_at_one(looks->ruler, probe);
    auto next = probe.kept.begin();
    const auto towards_active = [&](float value) { return active_at_one ? value : 1 - value; };
    for (size_t i = 0; i < series.frames.size(); ++i) {
        if (next != probe.kept.end() && static_cast<size_t>(next->frame) == i) {
            series.frames[i] = {towards_active(looks->ruler.level(next->look)),
                                towards_active(looks->ruler.shade(next->look))};
            ++next;
        } else {
            series.frames[i] = series.frames[i - 1];  // Frame 0 is always kept.
            series.frames[i].seen = false;
        }
    }
    return series;
}

}  // namespace framewise
