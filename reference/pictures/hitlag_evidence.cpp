#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "reference/pictures/drawing.h"
#include "reference/pictures/evidence.h"
#include "reference/pictures/filmstrip.h"
#include "reference/pictures/plot_picture.h"

namespace framewise {
namespace {

/// How strongly a frame shows a flash, a spark or a shake, from 0 to 1.
double contact_level(const SubjectChange& change) {
    constexpr double kFullShare = 0.3;  // Of the pixels round the actor. The root below lets a small spark show too.
    const double shake = change.shaken > change.changed_wide / 2 ? change.shaken : 0;
    return std::min(std::sqrt(std::max<double>(change.rare_colour, shake) / kFullShare), 1.0);
}

/// The pose's motion over the signs of contact, from frame `first` to frame `last`, with the events shaded.
cv::Mat plot_signal(const ActorHitlag& actor, const Timeline& timeline, int first, int last, int width) {
    constexpr int kPoseHeight = 230;
    constexpr int kContactHeight = 120;
    const Axis frames = Axis::of_frames(first, last);
    const Axis powers_of_ten{-4, -1, {{-4, "0.01%"}, {-3, "0.1%"}, {-2, "1%"}, {-1, "10%"}}};
    Plot pose(width, kPoseHeight,
              fmt::format("The {}'s pose: motion a frame, as a share of its height. x: a repeated frame.", actor.role),
              frames, powers_of_ten);
    Plot contact(width, kContactHeight, "Signs of contact: flash, spark or shake", frames,
                 {0, 1, {{0, "none"}, {1, "strong"}}});
    for (const Hitlag& event : actor.events) {
        const Pen pen = event.is_sure() ? Pen::Primary : Pen::Secondary;
        pose.band(event.start - 0.5, event.end - 0.5, pen,
                  fmt::format("{}{}", event.count.ticks, event.is_sure() ? "" : "?"));
        contact.band(event.start - 0.5, event.end - 0.5, pen);
    }
    std::vector<PlotPoint> motions;
    std::vector<PlotPoint> contacts;
    for (const Moment& moment : timeline.moments) {
        if (moment.frame < std::max(first, 1) || moment.frame > last) continue;
        const SubjectChange& change = actor.series.frames[static_cast<size_t>(moment.frame)];
        const double frame = moment.frame;
        if (change.pose_motion > 0)
            motions.push_back({frame, std::log10(std::sqrt(change.pose_motion * change.stillest_motion))});
        contacts.push_back({frame, contact_level(change)});
    }
    std::vector<PlotPoint> repeats;
    for (const int frame : timeline.health.duplicates) {
        if (frame >= first && frame <= last) repeats.push_back({static_cast<double>(frame), powers_of_ten.from});
    }
    pose.trace(motions, Pen::Plain);
    pose.crosses(repeats, Pen::Plain);
    contact.bars(contacts, Pen::Plain);
    cv::Mat picture = picture_of(pose);
    picture.push_back(picture_of(contact));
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
