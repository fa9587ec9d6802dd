#include <algorithm>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "extract/video/video_reader.h"
#include "extract/video/video_writer.h"
#include "reference/pictures/drawing.h"
#include "reference/pictures/evidence.h"

namespace framewise {
namespace {

/// Draws on one frame, with its lines of text under each other from the top left.
class Annotator {
public:
    Annotator(cv::Mat& picture, int frame)
        : picture_(picture), frame_(frame), scale_(std::max(picture.rows / 900.0, 0.4)) {}

    void say(const std::string& text, const cv::Scalar& colour) {
        top_ += draw_label(picture_, text, {0, top_}, scale_, colour).height;
    }

    void draw(const ActorHitlag& actor) {
        const auto event =
            std::ranges::find_if(actor.events, [&](const Hitlag& e) { return e.start <= frame_ && frame_ < e.end; });
        const bool held = event != actor.events.end();
        const SubjectChange& at = actor.series.frames.at(static_cast<size_t>(frame_));
        const Box& box = actor.series.mark.box;
        outline({at.centre_x - box.width / 2, at.centre_y - box.height / 2, box.width, box.height},
                held ? &ink_for(*event) : nullptr);
        if (held)
            say(fmt::format("{} hitlag {} to {}: {}", actor.role, event->start, event->end, event_label(*event)),
                ink_for(*event));
    }

    void draw(const Cue& cue) {
        const auto span = std::ranges::find_if(
            cue.spans, [&](const CueSpan& s) { return s.on.frame <= frame_ && frame_ < s.off.frame; });
        if (span == cue.spans.end()) return outline(cue.series.mark.box, nullptr);
        const cv::Scalar& colour = cue.is_believed(*span) ? ink::sure() : ink::doubtful();
        outline(cue.series.mark.box, &colour);
        say(fmt::format("{} {} to {}{}", cue.name(), span->on.frame, span->off.frame,
                        cue.is_believed(*span) ? "" : ", doubtful"),
            colour);
    }

    void draw(const Count& count) {
        for (const CountTrial& trial : count.trials) {
            if (count.figure.empty() && trial.from <= frame_ && frame_ <= trial.to)
                say(fmt::format("{} {} to {}: {} ticks", count.name, trial.from, trial.to, trial.count.ticks),
                    ink::text());
        }
    }

    void draw(const Movement& movement) {
        const auto here = static_cast<size_t>(frame_);
        if (!movement.meter.frames.empty() && movement.meter.frames[here].fill) {
            const auto [fill, shift] = movement.meter.frames[here];
            const Box& box = movement.meter_mark->mark.box;
            outline({box.x + shift.x, box.y + shift.y, box.width, box.height}, nullptr);
            say(fmt::format("meter {:.1f}", *fill * movement.meter_mark->full), ink::text());
        }
        if (movement.body.frames.empty()) return;
        const CameraPath& camera = movement.camera->path;
        if (!camera.poses[here]) return say("the camera is not known", ink::doubtful());
        for (const PathStretch& stretch : movement.stretches) {
            if (stretch.first <= frame_ && frame_ <= stretch.last)
                say(fmt::format("{} {} to {}", name_of(stretch.kind), stretch.first, stretch.last), ink::sure());
        }
        for (const LandmarkFit& fit : movement.camera->landmarks) {
            if (const auto pixel = camera.lens.project(*camera.poses[here], fit.landmark.world))
                mark(*pixel, cv::MARKER_CROSS, fit.used ? ink::sure() : ink::doubtful());
            if (fit.landmark.frame == frame_) mark(fit.landmark.pixel, cv::MARKER_SQUARE, ink::text());
        }
        constexpr size_t kTrailFrames = 120;
        for (size_t i = here - std::min(here, kTrailFrames); i <= here; ++i) {
            const std::optional<PlacedFrame>& body = movement.body.frames[i];
            if (const auto pixel = body ? camera.lens.project(*camera.poses[here], body->feet) : std::nullopt)
                mark(*pixel, cv::MARKER_DIAMOND, ink::sure(), 0.3);
        }
        if (movement.body.frames[here]) mark(movement.body.frames[here]->chest, cv::MARKER_TILTED_CROSS, ink::text());
    }

private:
    void mark(Pixel pixel, int shape, const cv::Scalar& colour, double size = 1) {
        if (std::abs(pixel.x) + std::abs(pixel.y) > 2.0 * (picture_.cols + picture_.rows)) return;
        cv::drawMarker(picture_, cv::Point2d(pixel.x, pixel.y), colour, shape, cvCeil(20 * scale_ * size),
                       cvCeil(2 * scale_), cv::LINE_AA);
    }

    void outline(const Box& box, const cv::Scalar* active) {
        cv::rectangle(picture_, cv::Rect2d(box.x, box.y, box.width, box.height),
                      active != nullptr ? *active : ink::text(), active != nullptr ? cvCeil(4 * scale_) : 1);
    }

    cv::Mat& picture_;
    int frame_;
    double scale_;
    int top_ = 0;
};

void annotate(cv::Mat& picture, int frame, const Footage& footage, const std::vector<Count>& counts,
              const Movement& movement) {
    Annotator annotator(picture, frame);
    const auto is_among = [&](const std::vector<Turn>& turns) {
        return std::ranges::binary_search(turns, frame, {}, &Turn::frame);
    };
    annotator.say(fmt::format("frame {}{}{}{}", frame,
                              std::ranges::binary_search(footage.timeline.health.duplicates, frame) ? " (repeat)" : "",
                              is_among(footage.onsets) ? " onset" : "", is_among(footage.cuts) ? " cut" : ""),
                  ink::text());
    for (const ActorHitlag& actor : footage.actors) annotator.draw(actor);
    for (const Cue& cue : footage.cues) annotator.draw(cue);
    for (const Count& count : counts) annotator.draw(count);
    annotator.draw(movement);
}

}  // namespace

void write_annotated_video(const Path& video, const Footage& footage, const std::vector<Count>& counts,
                           const Movement& movement, const Path& file) {
    write_atomically_with(file, [&](const Path& draft) {
        VideoReader reader(video);
        const cv::Size size = even_size(reader.size(), 1);
        VideoWriter writer(draft, file, size);
        while (reader.index() + 1 < footage.frames() && reader.next()) {
            cv::Mat picture = to_bgr(reader.picture(size));
            annotate(picture, reader.index(), footage, counts, movement);
            writer.add(picture, footage.frame_seconds[static_cast<size_t>(reader.index())]);
        }
        writer.finish();
    });
}

}  // namespace framewise
