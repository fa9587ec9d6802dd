#include "combat/move_clips.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

bool is_called(const ClipEvent& event, const std::string& name) {
    return same_ignoring_case(event.name, name) || same_ignoring_case(event.name + ":" + event.data, name);
}

}  // namespace

const std::vector<std::string>& event_role_names() {
    static const std::vector<std::string> names{"hit", "cancel", "end"};
    return names;
}

bool EventNames::marks(EventRole role, const ClipEvent& event) const {
    const auto names = given.find(role);
    if (names == given.end()) return role == EventRole::Hit && is_called(event, "Hit");
    return std::ranges::any_of(names->second, [&](const std::string& name) { return is_called(event, name); });
}

EventTick ticks_at(double seconds, double fps) {
    // Unity keeps a time in single precision, so one that was set on a tick, or halfway, comes back a hair off it.
    constexpr double kHair = 1e-3;
    const double exact = seconds * fps;
    return {static_cast<int>(std::floor(exact + 0.5 + kHair)), static_cast<int>(std::ceil(exact - kHair))};
}

EventTick move_tick_of(const ClipEvent& event, EventRole role, double fps) {
    const auto [ticks, latest] = ticks_at(event.seconds, fps);
    // A move's first tick plays the clip from its start, and a cancel begins on the tick after the one that allows it.
    const int after = int{role == EventRole::Cancel};
    return {std::max(ticks, 1) + after, std::max(latest, 1) + after};
}

const ClipEvent* MoveClip::event(EventRole role, const EventNames& names) const {
    const auto found =
        std::ranges::find_if(timing.events, [&](const ClipEvent& each) { return names.marks(role, each); });
    return found == timing.events.end() ? nullptr : &*found;
}

bool MoveClip::has_an_event(const EventNames& names) const {
    return std::ranges::any_of(kEventRoles, [&](EventRole role) { return event(role, names) != nullptr; });
}

void MoveClips::add(const Input& input, const ClipFile& contents) {
    const size_t first = clips_.size();
    for (const RootTrack& clip : contents.clips) clips_.push_back({{clip.name, clip.seconds, clip.events}, input});
    for (const ClipTiming& clip : contents.motionless) clips_.push_back({clip, input});
    for (size_t i = first; i < clips_.size(); ++i) places_.emplace(lower(clips_[i].timing.name), i);
    const std::string stem = Path(input.path).stem().string();
    if (clips_.size() == first + 1 && !same_ignoring_case(stem, clips_.back().timing.name))
        places_.emplace(lower(stem), first);
}

std::vector<const MoveClip*> MoveClips::named(const std::string& name, const std::string& character) const {
    std::vector<const MoveClip*> found;
    std::vector<const MoveClip*> own;
    const auto [first, last] = places_.equal_range(lower(name));
    for (auto place = first; place != last; ++place) {
        found.push_back(&clips_[place->second]);
        if (names_character(found.back()->input.path, character)) own.push_back(found.back());
    }
    return own.empty() ? found : own;
}

ClipOfMove MoveClips::with_events(const std::string& name, const std::string& character, bool is_shared) const {
    std::vector<const MoveClip*> found = named(name, character);
    std::erase_if(found, [&](const MoveClip* clip) { return !clip->has_an_event(events); });
    if (found.empty()) return {};
    if (found.size() == 1 && (!is_shared || names_character(found[0]->input.path, character))) return {found[0]};
    std::vector<std::string> paths;
    for (const MoveClip* clip : found) paths.push_back(clip->input.path);
    return {
        nullptr,
        fmt::format("no clip's events are used, since it is not clear which of these is its own: {}. Give it a clip of "
                    "its own name, or one in a folder named for its character",
                    some_of(paths))};
}

std::vector<std::string> MoveClips::unmatched_events() const {
    std::set<std::string> distinct;
    std::vector<ClipEvent> seen;
    for (const MoveClip& clip : clips_) {
        for (const ClipEvent& event : clip.timing.events) {
            if (distinct.insert(event.data.empty() ? event.name : event.name + ":" + event.data).second)
                seen.push_back(event);
        }
    }
    const std::vector<std::string> known(distinct.begin(), distinct.end());
    std::vector<std::string> sentences;
    for (const auto& [role, names] : events.given) {
        for (const std::string& name : names) {
            if (std::ranges::any_of(seen, [&](const ClipEvent& event) { return is_called(event, name); })) continue;
            sentences.push_back(known.empty() ? fmt::format("no clip has the event \"{}\", or any other", name)
                                              : "in the clips, " + unknown_name("event", name, known));
        }
    }
    const auto is_a_hit = [&](const ClipEvent& event) { return events.marks(EventRole::Hit, event); };
    if (!seen.empty() && !events.given.contains(EventRole::Hit) && std::ranges::none_of(seen, is_a_hit))
        sentences.push_back("no event of the clips is taken for the hit; say which it is, of " + some_of(known));
    return sentences;
}

bool names_character(const std::string& path, const std::string& character) {
    const std::vector<std::string> words = words_of(character);
    if (words.empty()) return !character.empty() && path.find(character) != std::string::npos;
    const std::vector<std::string> all = words_of(path);
    return !std::ranges::search(all, words).empty();
}

}  // namespace framewise
