#include "extract/clip/unity/unity_events.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "extract/clip/root_finder.h"

namespace framewise {

std::vector<ClipEvent> read_unity_events(const UnityBlock& clip, std::string_view key) {
    std::vector<ClipEvent> events;
    for (const UnityBlock& event : clip.items(key)) {
        // Unity writes more after the name. If nothing follows, the file may have been cut in the middle of it.
        if (event.ends_file_with("functionName")) throw FileFault{"cut short: it ends at an event's functionName"};
        const std::optional<UnityBlock> data = event.find("data");
        events.push_back({event.at("functionName").text(), event.at("time").number(), data ? data->text() : ""});
    }
    return events;
}

void add_clip_with_events(ClipFile& contents, ClipTiming timing, const std::function<RootTrack()>& read) {
    constexpr double kFarthestSeconds = 1e6;  // Past any clip, and its ticks still fit an int.
    for (const ClipEvent& event : timing.events) {
        if (!(std::abs(event.seconds) < kFarthestSeconds))
            throw FileFault{fmt::format("damaged: the event \"{}\" is at no sensible time", event.name)};
    }
    if (timing.events.empty()) return add_clip(contents, timing.name, read);
    std::ranges::stable_sort(timing.events, {}, &ClipEvent::seconds);
    try {
        RootTrack track = read();
        track.name = timing.name;
        track.events = std::move(timing.events);
        contents.clips.push_back(std::move(track));
    } catch (const UnusableClip& unusable) {
        timing.why_no_motion = unusable.why;
        contents.motionless.push_back(std::move(timing));
    }
}

}  // namespace framewise
