#include <algorithm>

#include <fmt/core.h>

#include "extract/video/video_writer.h"
#include "reference/pictures/drawing.h"
#include "reference/pictures/evidence.h"
#include "reference/pictures/filmstrip.h"
#include "reference/pictures/signal_plot.h"

namespace framewise {

void write_hitlag_evidence(const Path& video, const Footage& footage, const Path& prefix) {
    constexpr int kFramesRound = 15;
    const int last = footage.frames() - 1;
    std::vector<EvidencePage> pages;
    for (const ActorHitlag& actor : footage.actors) {
        const auto file = [&](const std::string& name) {
            return Path(fmt::format("{}-{}-{}.png", prefix.string(), actor.role, name));
        };
        write_png(file("signal"),
                  plot_signal(actor, footage.timeline, 0, last, std::clamp(4 * last, kStripWidth, 8000)));
        for (const Hitlag& event : actor.events) {
            const Box focus = focus_on(actor, event.start);
            const std::string doubt = event.doubt.empty() ? "" : ": " + event.doubt;
            pages.push_back({file(fmt::format("{:06}", event.start)),
                             fmt::format("Frames {} to {}: {}{}", event.start, event.end, event_label(event), doubt),
                             ink_for(event),
                             {{event.start, focus, "last advance", "start: first held"},
                              {event.end, focus, "held", "end: moves again", false}},
                             [&] {
                                 return plot_signal(actor, footage.timeline, std::max(event.start - kFramesRound, 0),
                                                    std::min(event.end + kFramesRound, last), kStripWidth);
                             }});
        }
    }
    write_pages(video, footage, pages);
}

}  // namespace framewise
