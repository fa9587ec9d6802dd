#include "extract/cue/cue_levels.h"

#include <algorithm>
#include <cmath>

#include "extract/cue/discriminant.h"

namespace framewise {
namespace {

/// Places in `kept` either side of the sharpest changes, the sharpest first.
std::vector<std::pair<size_t, size_t>> sharpest_changes(const CueProbe& probe, const CueLevelOptions& options) {
    std::vector<float> steps;
    for (const KeptLook& look : probe.kept) steps.push_back(probe.change_scores[static_cast<size_t>(look.frame)]);
    std::vector<std::pair<size_t, size_t>> changes;
    while (changes.size() < options.most_seeds) {
        const auto peak = static_cast<size_t>(std::ranges::max_element(steps) - steps.begin());
        const float height = steps[peak];
        if (height < options.least_step) break;
        size_t first = peak;
        size_t last = peak;
        while (first > 1 && peak - first < options.longest_fade && steps[first - 1] > height * options.fade_step_share)
            --first;
        while (last + 1 < steps.size() && last - peak < options.longest_fade &&
               steps[last + 1] > height * options.fade_step_share)
            ++last;
        std::fill(steps.begin() + static_cast<std::ptrdiff_t>(first),
                  steps.begin() + static_cast<std::ptrdiff_t>(last) + 1, 0.0F);
        changes.emplace_back(first - 1, last);
    }
    return changes;
}

struct TwoLooks {
    Discriminant discriminant;
    double ring_share = 0;
    double scatter = 0;
    double score = 0;  ///< 0 where it is not the element that differs between them.
};

/// The indices at which the levels cross from one look to the other.
std::vector<size_t> crossings(const Discriminant& discriminant) {
    std::vector<size_t> places;
    for (size_t i = 1; i < discriminant.levels.size(); ++i) {
        if ((discriminant.levels[i] > 0.5) != (discriminant.levels[i - 1] > 0.5)) places.push_back(i);
    }
    return places;
}

double scatter_of(const Discriminant& discriminant) {
    double sum = 0;
    for (const float level : discriminant.levels) sum += std::abs(level - (level > 0.5 ? 1.0 : 0.0));
    return sum / static_cast<double>(discriminant.levels.size());
}

/// The change in the ring as a share of that in the box.
double ring_share_of(const Discriminant& discriminant, double scatter, const std::vector<KeptLook>& sample,
                     const LookLayout& layout, const CueLevelOptions& options) {
    if (!discriminant.by_edges) {
        const Change colour = colour_change(discriminant.one.mean, discriminant.zero.mean, layout, layout.ring());
        return colour.ring / (colour.box + 1e-6) / options.colour_bleed;
    }
    const Change lost = lost_edges(discriminant.one.mean, discriminant.zero.mean, layout);
    // A box's neighbours may grey out with it, cleanly and only losing edges. A world that starts to move also loses
    // edges on average, but not from one frame to the next, and it seldom comes back.
    const auto only_fades = [&](const cv::Mat& one, const cv::Mat& zero) {
        return lost_edges(zero, one, layout).box < options.most_gained_edges * lost_edges(one, zero, layout).box;
    };
    const std::vector<size_t> turns = crossings(discriminant);
    const size_t fuller = discriminant.levels[turns.at(0)] > 0.5 ? turns[0] : turns[0] - 1;
    const bool is_with_neighbours =
        scatter < options.clean_scatter && only_fades(discriminant.one.mean, discriminant.zero.mean) &&
        (turns.size() > 1 || only_fades(sample[fuller].look, sample[2 * turns[0] - 1 - fuller].look));
    return lost.ring / (lost.box + 1e-6) / (is_with_neighbours ? options.neighbour_allowance : 1);
}

TwoLooks score_pair(const Discriminant& discriminant, const std::vector<KeptLook>& sample, const LookLayout& layout,
                    const CueLevelOptions& options) {
    TwoLooks looks{discriminant, 1, scatter_of(discriminant)};
    if (discriminant.drop() < options.least_drop) return looks;
    looks.ring_share = ring_share_of(discriminant, looks.scatter, sample, layout, options);
    if (looks.ring_share > options.unconfined) return looks;
    double strength = 0;
    if (discriminant.by_edges) {
        // A faint element on a sharp, still backdrop leaves most edges standing. It is accepted if it changes
        // repeatedly.
        const bool recurs = crossings(discriminant).size() > 2 && looks.ring_share < options.confined / 2 &&
                            looks.scatter < options.most_scatter;
        if (recurs || surviving_share(discriminant.one.mean, discriminant.zero.mean, layout) < options.least_surviving)
            strength = lost_edges(discriminant.one.mean, discriminant.zero.mean, layout).box / options.full_edges;
    } else {
        const double change = colour_change(discriminant.one.mean, discriminant.zero.mean, layout, layout.ring()).box;
        if (change > options.plain_colour_change && looks.ring_share < options.confined)
            strength = std::pow(change / options.full_colour, 2);
    }
    const auto ones =
        static_cast<size_t>(std::ranges::count_if(discriminant.levels, [](float level) { return level > 0.5; }));
    const auto rarer = static_cast<double>(std::min(ones, discriminant.levels.size() - ones));
    looks.score = std::pow(std::min(strength, 1.0), options.strength_power) *
                  std::max(1 - options.scatter_penalty * looks.scatter, options.least_scatter_factor) *
                  (1 - looks.ring_share / options.unconfined) * std::sqrt(std::min(rarer / options.long_enough, 1.0));
    return looks;
}

class LookSearch {
public:
    LookSearch(const CueProbe& probe, const std::vector<std::pair<size_t, size_t>>& changes,
               const CueLevelOptions& options)
        : layout_(probe.layout), options_(options) {
        for (size_t i = 0; i < probe.kept.size(); ++i) {
            const auto is_near = [&](const auto& change) {
                return (i <= change.first && i + options_.frames_round_a_change > change.first) ||
                       (i >= change.second && i < change.second + options_.frames_round_a_change);
            };
            if (i % (probe.kept.size() / options_.most_frames_clustered + 1) == 0 ||
                std::ranges::any_of(changes, is_near))
                sample_.push_back(probe.kept[i]);
        }
    }

    /// Tries the edges that last through the whole video, against none. Where the world moves, those are the
    /// element's.
    void try_lasting_edges() {
        std::vector<const cv::Mat*> all;
        for (const KeptLook& look : sample_) all.push_back(&look.look);
        const cv::Mat blank(1, layout_.length(), CV_8U, cv::Scalar(kNoEdge));
        try_discriminant(Discriminant(average({&blank}), average(all), true, layout_));
    }

    void try_change(const cv::Mat& a, const cv::Mat& b) {
        if (best && best->score > options_.plain_score) return;
        const bool a_has_more = has_more_edges(a, b);
        const cv::Mat& fuller = a_has_more ? a : b;
        const cv::Mat& fainter = a_has_more ? b : a;
        const Change colour = colour_change(a, b, layout_, layout_.ring());
        for (const bool by_edges : {true, false}) {
            const auto explains = [&](const Discriminant& discriminant) {
                return discriminant.by_edges == by_edges &&
                       std::abs(discriminant.level(a) - discriminant.level(b)) > options_.explained_step;
            };
            const bool is_promising =
                by_edges || colour.box > std::max(options_.plain_colour_change / 2, colour.ring / options_.unconfined);
            if (is_promising && std::ranges::none_of(tried_, explains))
                try_discriminant(Discriminant(average({&fainter}), average({&fuller}), by_edges, layout_));
        }
    }

    /// An opaque element that compression blurs, or that lies on a see-through one, is told better by its colours.
    void try_colours_too() {
        if (!best || !best->discriminant.by_edges ||
            best->scatter < options_.clean_scatter * options_.perfect_scatter_share)
            return;
        std::optional<Discriminant> discriminant =
            refined(Discriminant(best->discriminant.zero, best->discriminant.one, false, layout_), sample_, layout_);
        if (discriminant) discriminant = refined(*discriminant, sample_, layout_);
        if (!discriminant || scatter_of(*discriminant) > std::max(best->scatter, options_.clean_scatter)) return;
        double resorted = 0;
        for (size_t i = 0; i < sample_.size(); ++i)
            resorted += (discriminant->levels[i] > 0.5) != (best->discriminant.levels[i] > 0.5) ? 1 : 0;
        if (resorted < options_.most_reclustered * static_cast<double>(sample_.size()))
            best = {*discriminant, best->ring_share, scatter_of(*discriminant), best->score};
    }

    std::optional<TwoLooks> best;

private:
    [[nodiscard]] bool has_more_edges(const cv::Mat& a, const cv::Mat& b) const {
        return lost_edges(a, b, layout_).box > lost_edges(b, a, layout_).box;
    }

    void try_discriminant(const Discriminant& rough) {
        std::optional<Discriminant> discriminant = refined(rough, sample_, layout_);
        if (discriminant && discriminant->by_edges && has_more_edges(discriminant->zero.mean, discriminant->one.mean))
            discriminant = Discriminant(discriminant->one, discriminant->zero, true, layout_);
        if (discriminant) discriminant = refined(*discriminant, sample_, layout_);
        if (!discriminant) return;
        const TwoLooks looks = score_pair(*discriminant, sample_, layout_, options_);
        if (looks.score > options_.convincing_score || looks.scatter < options_.clean_scatter)
            tried_.push_back(*discriminant);
        if (looks.score > (best ? best->score : 0)) best = looks;
    }

    const LookLayout& layout_;
    std::vector<KeptLook> sample_;
    std::vector<Discriminant> tried_;
    const CueLevelOptions& options_;
};

bool is_active_at_one(const Discriminant& discriminant, const CueProbe& probe) {
    const CueMark& mark = probe.mark;
    if (mark.active == CueActive::AsOnFrame)
        return discriminant.level(std::ranges::lower_bound(probe.kept, mark.active_frame, {}, &KeptLook::frame)->look) >
               0.5;
    const bool is_one_bright =
        prominence(discriminant.one.mean, probe.layout) > prominence(discriminant.zero.mean, probe.layout);
    return is_one_bright == (mark.active == CueActive::Bright);
}

}  // namespace

CueSeries read_levels(const CueProbe& probe, const CueLevelOptions& options) {
    CueSeries series{probe.mark, std::vector(probe.change_scores.size(),
                                             CueFrame{probe.mark.active == CueActive::AsOnFrame ? 1.0F : 0.0F})};
    const std::vector<std::pair<size_t, size_t>> changes = sharpest_changes(probe, options);
    LookSearch search(probe, changes, options);
    search.try_lasting_edges();
    for (const auto& [before, after] : changes) search.try_change(probe.kept[before].look, probe.kept[after].look);
    search.try_colours_too();
    const std::optional<TwoLooks>& looks = search.best;
    if (!looks) return series;
    series.changes = true;
    if (looks->scatter > options.most_scatter)
        series.doubt = "the box has more than two looks, or the world shows through too much";
    if (looks->ring_share > options.confined) series.doubt = "the picture round the box changes with it";
    const bool active_at_one = is_active_at_one(looks->discriminant, probe);
    auto next = probe.kept.begin();
    const auto towards_active = [&](float value) { return active_at_one ? value : 1 - value; };
    for (size_t i = 0; i < series.frames.size(); ++i) {
        if (next != probe.kept.end() && static_cast<size_t>(next->frame) == i) {
            series.frames[i] = {towards_active(looks->discriminant.level(next->look)),
                                towards_active(looks->discriminant.shade(next->look))};
            ++next;
        } else {
            series.frames[i] = series.frames[i - 1];  // Frame 0 is always kept.
            series.frames[i].seen = false;
        }
    }
    return series;
}

}  // namespace framewise
