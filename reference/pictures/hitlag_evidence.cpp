#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "extract/video/video_reader.h"
#include "extract/video/video_writer.h"
#include "reference/pictures/drawing.h"
#include "reference/pictures/hitlag_pictures.h"
#include "reference/pictures/signal_plot.h"

namespace framewise {
namespace {

constexpr int kTileWidth = 360;
constexpr int kTileHeight = 240;
constexpr int kFramesEachSide = 2;
constexpr int kSheetWidth = 2 * kFramesEachSide * kTileWidth;
constexpr int kFramesRoundAnEvent = 15;
/// The crop is this many of the subject's heights tall, which takes in what it hits.
constexpr double kCropHeights = 1.7;

/// Crops of one place from the frames round an event, each labelled.
class Filmstrip {
public:
    Filmstrip(const ActorHitlag& actor, const Hitlag& event)
        : event_(event), sheet_(2 * kTileHeight, kSheetWidth, CV_8UC3, ink::paper) {
        const SubjectChange& at = actor.series.frames[static_cast<size_t>(event.start)];
        const double height = kCropHeights * actor.series.mark.box.height;
        const double width = height * kTileWidth / kTileHeight;
        crop_ = cv::Rect2d(at.centre_x - width / 2, at.centre_y - height / 2, width, height);
    }

    [[nodiscard]] std::vector<int> frames() const {
        std::vector<int> wanted;
        for (const int boundary : {event_.start, event_.end}) {
            for (int frame = boundary - kFramesEachSide; frame < boundary + kFramesEachSide; ++frame)
                wanted.push_back(frame);
        }
        return wanted;
    }

    void add(int frame, const cv::Mat& picture) {
        const std::vector<int> wanted = frames();
        for (int slot = 0; slot < static_cast<int>(wanted.size()); ++slot) {
            if (wanted[static_cast<size_t>(slot)] != frame) continue;
            const cv::Point corner(slot % (2 * kFramesEachSide) * kTileWidth,
                                   slot / (2 * kFramesEachSide) * kTileHeight);
            cv::Mat tile = sheet_(cv::Rect(corner, cv::Size(kTileWidth - 4, kTileHeight - 4)));
            resized(padded_crop(picture, crop_), tile.size()).copyTo(tile);
            const bool held = frame >= event_.start && frame < event_.end;
            if (held) cv::rectangle(tile, cv::Rect({}, tile.size()), ink_for(event_), 4);
            draw_label(tile, fmt::format("{} {}", frame, caption(frame)), {}, 0.55, held ? ink_for(event_) : ink::text);
        }
    }

    [[nodiscard]] const cv::Mat& sheet() const { return sheet_; }

private:
    [[nodiscard]] std::string_view caption(int frame) const {
        if (frame == event_.start) return "start: first held";
        if (frame == event_.end) return "end: moves again";
        if (frame == event_.start - 1) return "last advance";
        return frame > event_.start && frame < event_.end ? "held" : "";
    }

    Hitlag event_;
    cv::Mat sheet_;
    cv::Rect crop_;
};

cv::Mat evidence_page(const Filmstrip& strip, const ActorHitlag& actor, const Hitlag& event, const Timeline& timeline) {
    cv::Mat title(40, kSheetWidth, CV_8UC3, ink::paper);
    const std::string doubt = event.doubt.empty() ? "" : ": " + event.doubt;
    draw_label(title, fmt::format("Frames {} to {}: {}{}", event.start, event.end, event_label(event), doubt), {4, 4},
               0.7, ink_for(event));
    const int last = static_cast<int>(actor.series.frames.size()) - 1;
    const cv::Mat plot = plot_signal(actor, timeline, std::max(event.start - kFramesRoundAnEvent, 0),
                                     std::min(event.end + kFramesRoundAnEvent, last), kSheetWidth);
    cv::Mat page;
    cv::vconcat(std::vector{title, strip.sheet(), plot}, page);
    return page;
}

}  // namespace

void write_hitlag_evidence(const Path& video, const std::vector<double>& frame_seconds, const Timeline& timeline,
                           const std::vector<ActorHitlag>& actors, const Path& prefix) {
    const int count = static_cast<int>(frame_seconds.size());
    for (const ActorHitlag& actor : actors) {
        const auto file = [&](const std::string& name) {
            return Path(fmt::format("{}-{}-{}.png", prefix.string(), actor.role, name));
        };
        write_png(file("signal"), plot_signal(actor, timeline, 0, count - 1, std::clamp(4 * count, kSheetWidth, 8000)));
        if (actor.events.empty()) continue;

        VideoReader reader(video);
        std::map<int, cv::Mat> recent;  // Events in a string share frames, and the reader only goes forward.
        for (const Hitlag& event : actor.events) {
            Filmstrip strip(actor, event);
            std::erase_if(recent, [&](const auto& kept) { return kept.first < event.start - kFramesEachSide; });
            for (const int frame : strip.frames()) {
                if (frame < 0 || frame >= count) continue;
                if (!recent.contains(frame) && reader.advance_to(frame, frame_seconds[static_cast<size_t>(frame)])) {
                    recent[frame] = to_bgr(reader.picture(even_size(reader.size(), 1)));
                }
                if (recent.contains(frame)) strip.add(frame, recent[frame]);
            }
            write_png(file(fmt::format("{:06}", event.start)), evidence_page(strip, actor, event, timeline));
        }
    }
}

}  // namespace framewise
