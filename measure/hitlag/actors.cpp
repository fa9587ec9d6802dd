#include "measure/hitlag/actors.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace framewise {
namespace {

/// The last that the model was shown by that frame, or the first of all.
size_t sample_on(const StopSeries& series, int frame) {
    const auto after = std::ranges::upper_bound(series.samples, frame, {}, &StopSample::frame);
    return static_cast<size_t>(std::max<std::ptrdiff_t>(after - series.samples.begin() - 1, 0));
}

}  // namespace

ActorHitlag actor_of(std::string role, SubjectSeries series, const StopSeries& stops, size_t view) {
    ActorHitlag actor{std::move(role), std::move(series)};
    for (int frame = 0; frame < std::ssize(actor.series.frames); ++frame) {
        const size_t sample = sample_on(stops, frame);
        const bool was_read = frame >= stops.samples.front().frame && frame <= stops.samples.back().frame;
        actor.signals.push_back(
            was_read ? HoldSignal{1 / (1 + std::exp(-stops.odds[view][sample].held)), stops.samples[sample].change}
                     : HoldSignal{});
    }
    return actor;
}

SubjectSeries fight_as_subject(const StopSeries& series, const std::vector<Stop>& stops, int frames) {
    const StopSample& busiest = *std::ranges::max_element(series.samples, {}, &StopSample::change);
    const auto surest = std::ranges::max_element(stops, {}, &Stop::confidence);
    SubjectSeries subject{
        stops.empty() ? Mark{busiest.frame, busiest.fight} : Mark{surest->frames.start, surest->place}, {}};
    for (int frame = 0; frame < frames; ++frame) {
        const Box& box = series.samples[sample_on(series, frame)].fight;
        subject.frames.push_back({.centre_x = static_cast<float>(box.x + box.width / 2),
                                  .centre_y = static_cast<float>(box.y + box.height / 2),
                                  .is_seen = true});
    }
    return subject;
}

size_t likeliest_attacker(const std::vector<SubjectSeries>& guesses, const std::vector<Stop>& stops) {
    constexpr int kSwingFrames = 8;
    const auto swinging = [&](const SubjectSeries& guess) {
        double sum = 0;
        for (const Stop& stop : stops) {
            // The frame of contact is left out, since the victim reels on it.
            for (int frame = std::max(stop.frames.start - kSwingFrames, 0); frame < stop.frames.start - 1; ++frame)
                sum += stop.confidence * guess.frames[static_cast<size_t>(frame)].pose_motion;
        }
        return sum;
    };
    return static_cast<size_t>(std::ranges::max_element(guesses, {}, swinging) - guesses.begin());
}

void doubt_if_tiny(ActorHitlag& actor) {
    constexpr double kLeastPixelsTall = 40;
    constexpr double kDoubtfulConfidence = 0.8 * kSureConfidence;
    if (actor.series.mark.box.height >= kLeastPixelsTall) return;
    for (Hitlag& event : actor.events) {
        event.confidence = std::min(event.confidence, kDoubtfulConfidence);
        event.doubt = fmt::format("the {} is under {} pixels tall", actor.role, kLeastPixelsTall);
    }
}

}  // namespace framewise
