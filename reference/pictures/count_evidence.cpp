#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/text.h"
#include "reference/pictures/drawing.h"
#include "reference/pictures/evidence.h"
#include "reference/pictures/filmstrip.h"
#include "reference/pictures/plot_picture.h"

namespace framewise {
namespace {

/// Names that users chose, made safe for a file's name on any system, and kept apart.
class FileNames {
public:
    std::string stem(std::string_view kind, const std::string& name) {
        constexpr size_t kMostBytes = 80;
        std::string safe = join(split(one_line(name), " /\\:*?\"<>|."), "_");
        size_t length = std::min(safe.size(), kMostBytes);
        while (length < safe.size() && (safe[length] & 0xC0) == 0x80) ++length;  // Not within a UTF-8 letter.
        safe.resize(length);
        std::string stem = fmt::format("{}-{}", kind, safe);
        while (!used_.insert(lower(stem)).second) stem += "_";
        return stem;
    }

private:
    std::set<std::string> used_;
};

Box focus_on(const Cue& cue) {
    const Box& box = cue.series.mark.box;
    return {box.x - box.width / 4, box.y - box.height / 4, 1.5 * box.width, 1.5 * box.height};
}

Box focus_on(const Event& event, int frame, const Footage& footage) {
    if (!event.cue.empty()) return focus_on(footage.cue(event.cue));
    const bool is_the_subjects = event.kind == EventKind::Hitlag || event.kind == EventKind::Onset;
    return is_the_subjects && !footage.actors.empty() ? focus_on(footage.actors.front(), frame) : Box{};
}

cv::Mat plot_levels(const Cue& cue, int first, int last, int width) {
    constexpr int kHeight = 240;
    constexpr double kOvershoot = 0.3;  // A level can lie a little beyond either look.
    Plot plot(width, kHeight, "From the inactive look, 0, to the active one, 1, by frame", Axis::of_frames(first, last),
              {-kOvershoot, 1 + kOvershoot});
    for (const CueSpan& span : cue.spans)
        plot.band(span.on.frame - 0.5, span.off.frame - 0.5, cue.is_believed(span) ? Pen::Primary : Pen::Secondary);
    std::vector<PlotPoint> levels;
    for (int frame = std::max(first, 0); frame <= last && static_cast<size_t>(frame) < cue.series.frames.size();
         ++frame)
        levels.push_back({static_cast<double>(frame), cue.series.frames[static_cast<size_t>(frame)].level});
    plot.trace(levels, Pen::Plain);
    return picture_of(plot);
}

EvidencePage span_page(const Cue& cue, const CueSpan& span, const std::string& stem) {
    const std::string& doubt = span.on.doubt.empty() ? span.off.doubt : span.on.doubt;
    return {fmt::format("{}-{:06}", stem, span.on.frame),
            "",
            fmt::format("{}: frames {} to {}{}{}", cue.name(), span.on.frame, span.off.frame,
                        span.on.corrected ? ", corrected" : "", doubt.empty() ? "" : ", doubtful: " + doubt),
            doubt.empty() ? ink::sure() : ink::doubtful(),
            {{span.on.frame, focus_on(cue), "", "on"}, {span.off.frame, focus_on(cue), "", "off", false}},
            [&] {
                return plot_levels(cue, std::max(span.on.frame - kFramesAroundAnEvent, 0),
                                   span.off.frame + kFramesAroundAnEvent, kStripWidth);
            }};
}

EvidencePage trial_page(const Count& count, const CountTrial& trial, const Footage& footage, const std::string& stem) {
    const std::string less = trial.hitlag > 0 ? fmt::format(", less {} of hitlag", trial.hitlag) : "";
    const std::string flags = trial.flags().empty() ? "" : "; " + join(trial.flags(), "; ");
    return {fmt::format("{}-{:06}", stem, trial.from),
            trial_exhibit(count, trial),
            fmt::format("{}: frames {} to {}{}: {} ticks{}", count.title(), trial.from, trial.to, less,
                        trial.count.ticks, flags),
            flags.empty() ? ink::sure() : ink::doubtful(),
            {{trial.from, focus_on(count.from, trial.from, footage), "", "start: " + event_text(count.from)},
             {trial.to, focus_on(count.to, trial.to, footage), "", "end: " + event_text(count.to), false}}};
}

}  // namespace

std::string trial_exhibit(const Count& count, const CountTrial& trial) {
    return count.figure == "hitlag" ? hitlag_exhibit("subject", trial.from)
                                    : fmt::format("count-{}-{}", lower(count.title()), trial.from);
}

std::vector<EvidencePage> count_pages(const Footage& footage, const std::vector<Count>& counts,
                                      const EvidenceSink& sink) {
    FileNames names;
    std::vector<EvidencePage> pages;
    for (const Cue& cue : footage.cues) {
        const std::string stem = names.stem("cue", cue.name());
        if (!sink.is_for_the_report)
            hand_over(plot_levels(cue, 0, footage.frames() - 1, whole_plot_width(footage.frames())), stem + "-signal",
                      "", sink);
        for (const CueSpan& span : cue.spans) pages.push_back(span_page(cue, span, stem));
    }
    for (const Count& count : counts) {
        if (count.figure == "hitlag") continue;  // It has pictures of its own.
        const std::string stem = names.stem("count", count.title());
        for (const CountTrial& trial : count.trials) pages.push_back(trial_page(count, trial, footage, stem));
    }
    return pages;
}

}  // namespace framewise
