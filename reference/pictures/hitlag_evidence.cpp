#include <algorithm>

#include <fmt/core.h>

#include "reference/pictures/drawing.h"
#include "reference/pictures/evidence.h"
#include "reference/pictures/filmstrip.h"
#include "reference/pictures/signal_plot.h"

namespace framewise {

std::string hitlag_exhibit(const std::string& role, int start) {
    return fmt::format("{}-{:06}", role, start);
}

std::vector<EvidencePage> hitlag_pages(const Footage& footage, const EvidenceSink& sink) {
    constexpr int kFramesRound = 15;
    const int last = footage.frames() - 1;
    std::vector<EvidencePage> pages;
    for (const ActorHitlag& actor : footage.actors) {
        if (!sink.is_for_the_report)
            hand_over(plot_signal(actor, footage.timeline, 0, last, std::clamp(4 * last, kStripWidth, 8000)),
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
                                 return plot_signal(actor, footage.timeline, std::max(event.start - kFramesRound, 0),
                                                    std::min(event.end + kFramesRound, last), kStripWidth);
                             }});
        }
    }
    return pages;
}

}  // namespace framewise
