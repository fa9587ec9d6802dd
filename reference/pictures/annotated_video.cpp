#include <algorithm>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "extract/video/video_reader.h"
#include "extract/video/video_writer.h"
#include "reference/pictures/drawing.h"
#include "reference/pictures/hitlag_pictures.h"

namespace framewise {
namespace {

void annotate(cv::Mat& picture, int frame, const Timeline& timeline, const std::vector<ActorHitlag>& actors) {
    const double scale = std::max(picture.rows / 900.0, 0.4);
    const bool repeated = std::ranges::binary_search(timeline.health.duplicates, frame);
    int top =
        draw_label(picture, fmt::format("frame {}{}", frame, repeated ? " (repeat)" : ""), {}, scale, ink::text).height;
    for (const ActorHitlag& actor : actors) {
        const auto event =
            std::ranges::find_if(actor.events, [&](const Hitlag& e) { return e.start <= frame && frame < e.end; });
        const bool held = event != actor.events.end();
        const SubjectChange& at = actor.series.frames.at(static_cast<size_t>(frame));
        const Box& box = actor.series.mark.box;
        cv::rectangle(picture,
                      cv::Rect2d(at.centre_x - box.width / 2, at.centre_y - box.height / 2, box.width, box.height),
                      held ? ink_for(*event) : ink::text, held ? cvCeil(4 * scale) : 1);
        if (!held) continue;
        const std::string label =
            fmt::format("{} hitlag {} to {}: {}", actor.role, event->start, event->end, event_label(*event));
        top += draw_label(picture, label, {0, top}, scale, ink_for(*event)).height;
    }
}

}  // namespace

void write_annotated_video(const Path& video, const Timeline& timeline, const std::vector<ActorHitlag>& actors,
                           const Path& file) {
    write_atomically_with(file, [&](const Path& draft) {
        VideoReader reader(video);
        const cv::Size size = even_size(reader.size(), 1);
        VideoWriter writer(draft, file, size);
        while (reader.next()) {
            cv::Mat picture = to_bgr(reader.picture(size));
            annotate(picture, reader.index(), timeline, actors);
            writer.add(picture, reader.seconds());
        }
        writer.finish();
    });
}

}  // namespace framewise
