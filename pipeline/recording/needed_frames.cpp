#include "pipeline/recording/needed_frames.h"

#include <algorithm>

namespace framewise {

std::optional<std::pair<int, int>> needed_frames(const Spec& spec, const PassRequest& request) {
    std::vector<int> frames;
    const auto add = [&](const Window& window) { frames.insert(frames.end(), {window.first, window.last}); };
    for (const HitlagRead& read : spec.hitlag_reads) add(read.frames);
    for (const MoveRead& read : spec.move_reads) add(read.frames);
    for (const ActionRead& read : spec.action_reads) add(read.frames);
    for (const CountRead& read : spec.count_reads) {
        add(read.frames);
        for (const Event* event : {&read.from, &read.to}) {
            if (event->kind == EventKind::Frame) frames.push_back(event->frame);
        }
    }
    if (frames.empty() || spec.reads_all_cues) return std::nullopt;
    for (const SpecCorrection& entry : spec.corrections)
        add({entry.correction.start, std::max(entry.correction.start, entry.correction.end)});
    for (const Mark& mark : request.actors) frames.push_back(mark.frame);
    for (const CueMark& cue : request.cues) {
        if (cue.active == CueActive::AsOnFrame) frames.push_back(cue.active_frame);
    }
    if (request.meter) frames.push_back(request.meter->mark.frame);
    if (request.motion_frames) add({request.motion_frames->first, request.motion_frames->second});
    const auto [first, last] = std::ranges::minmax(frames);
    return first == 0 && last == Window{}.last ? std::nullopt : std::optional(std::pair{first, last});
}

}  // namespace framewise
