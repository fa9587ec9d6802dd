#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "reference/pictures/drawing.h"
#include "reference/pictures/evidence.h"
#include "reference/pictures/filmstrip.h"
#include "reference/pictures/plot_picture.h"

namespace framewise {
namespace {

/// What was measured over what the model made of it, from frame `first` to frame `last`, with the events shaded.
cv::Mat plot_signal(const ActorHitlag& actor, const Timeline& timeline, int first, int last, int width) {
    constexpr int kChangeHeight = 200;
    constexpr int kHeldHeight = 150;
    const Axis frames = Axis::of_frames(first, last);
    const Axis powers_of_ten{-1, 2, {{-1, "0.1"}, {0, "1"}, {1, "10"}, {2, "100"}}};
    Plot change(width, kChangeHeight, "Change in the fight: levels a pixel, sparks included. x: a repeated frame.",
                frames, powers_of_ten);
    Plot held(width, kHeldHeight, fmt::format("The model's chance that the {} is held", actor.role), frames,
              {0, 1, {{0, "0"}, {0.5, "0.5"}, {1, "1"}}});
    for (const Hitlag& event : actor.events) {
        const Pen pen = event.is_sure() ? Pen::Primary : Pen::Secondary;
        change.band(event.start - 0.5, event.end - 0.5, pen,
                    fmt::format("{}{}", event.count.ticks, event.is_sure() ? "" : "?"));
        held.band(event.start - 0.5, event.end - 0.5, pen);
    }
    std::vector<PlotPoint> changes;
    std::vector<PlotPoint> chances;
    for (const Moment& moment : timeline.moments) {
        if (moment.frame < std::max(first, 1) || moment.frame > last) continue;
        const HoldSignal& signal = actor.signals[static_cast<size_t>(moment.frame)];
        const double frame = moment.frame;
        changes.push_back({frame, std::max<double>(std::log10(signal.change + 1e-3), powers_of_ten.from)});
        chances.push_back({frame, signal.held});
    }
    std::vector<PlotPoint> repeats;
    for (const int frame : timeline.health.duplicates) {
        if (frame >= first && frame <= last) repeats.push_back({static_cast<double>(frame), powers_of_ten.from});
    }
    change.trace(changes, Pen::Plain);
    change.crosses(repeats, Pen::Plain);
    held.bars(chances, Pen::Plain);
    cv::Mat picture = picture_of(change);
    picture.push_back(picture_of(held));
    return picture;
}

}  // namespace

std::string hitlag_exhibit(const std::string& role, int start) {
    return fmt::format("{}-{:06}", role, start);
}

std::vector<EvidencePage> hitlag_pages(const Footage& footage, const EvidenceSink& sink) {
    const int last = footage.frames() - 1;
    std::vector<EvidencePage> pages;
    for (const ActorHitlag& actor : footage.actors) {
        if (!sink.is_for_the_report)
            hand_over(plot_signal(actor, footage.timeline, 0, last, whole_plot_width(footage.frames())),
                      actor.role + "-signal", "", sink);
        for (const Hitlag& event : actor.events) {
            const Box focus = focus_on(actor, event.start);
            const std::string doubt = event.doubt.empty() ? "" : ": " + event.doubt;
            const std::string name = hitlag_exhibit(actor.role, event.start);
            pages.push_back({name,
                             event.is_sure() ? name : "",
                             fmt::format("Frames {} to {}: {}{}", event.start, event.end, event_label(event), doubt),
                             ink_for(event),
                             {{event.start, focus, "last advance", "start: first held"},
                              {event.end, focus, "held", "end: moves again", false}},
                             [&actor, &footage, &event, last] {
                                 return plot_signal(actor, footage.timeline,
                                                    std::max(event.start - kFramesAroundAnEvent, 0),
                                                    std::min(event.end + kFramesAroundAnEvent, last), kStripWidth);
                             }});
        }
    }
    return pages;
}

}  // namespace framewise
