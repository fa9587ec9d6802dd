// Which animation clip is which move's, and what its events say of that move.
#pragma once

#include <array>
#include <map>

#include "core/reading.h"
#include "core/signals/clip.h"

namespace framewise {

/// What an event may mark.
enum class EventRole { Hit, Cancel, End };

inline constexpr std::array kEventRoles{EventRole::Hit, EventRole::Cancel, EventRole::End};

/// In the enum's order: "hit", "cancel" and "end".
[[nodiscard]] const std::vector<std::string>& event_role_names();

/// The names of the events in each role. An event with data also goes by "name:data". With none, the hit is "Hit".
struct EventNames {
    std::map<EventRole, std::vector<std::string>> given{};

    [[nodiscard]] bool marks(EventRole role, const ClipEvent& event) const;
};

/// A moment of a clip, in the game's ticks.
struct EventTick {
    int ticks = 0;   ///< Rounded.
    int latest = 0;  ///< The first tick that is not before it, on which an engine may fire it instead.
};

[[nodiscard]] EventTick ticks_at(double seconds, double fps);

struct MoveClip {
    ClipTiming timing;
    Input input{};

    /// The first in that role, if any.
    [[nodiscard]] const ClipEvent* event(EventRole role, const EventNames& names) const;
    [[nodiscard]] bool has_an_event(const EventNames& names) const;
};

/// The move's tick on which a hit lands, its last tick, or the first on which another move can begin.
[[nodiscard]] EventTick move_tick_of(const ClipEvent& event, EventRole role, double fps);

struct ClipOfMove {
    const MoveClip* clip = nullptr;
    std::string doubt{};  ///< Why there is none, where some clip of that name has events.
};

class MoveClips {
public:
    /// A file with one clip also goes by the file's name.
    void add(const Input& input, const ClipFile& contents);

    /// The clips of that name, in any letter case. Of several, only those whose path names the character, if any does.
    [[nodiscard]] std::vector<const MoveClip*> named(const std::string& name, const std::string& character) const;

    /// The one clip of that name with an event in some role. If other characters have a move of the name, its path has
    /// to say that it is this one's.
    [[nodiscard]] ClipOfMove with_events(const std::string& name, const std::string& character, bool is_shared) const;

    [[nodiscard]] const std::vector<MoveClip>& all() const { return clips_; }

    /// A sentence for each given name that no clip has; or one, if clips have events and none is the hit.
    [[nodiscard]] std::vector<std::string> unmatched_events() const;

    EventNames events{};

private:
    std::vector<MoveClip> clips_;
    std::multimap<std::string, size_t> places_;  ///< By a name in lower case.
};

/// Whether a folder or a word of the path is the character's name.
[[nodiscard]] bool names_character(const std::string& path, const std::string& character);

}  // namespace framewise
