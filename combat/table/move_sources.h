// What sheets, clips' events and the hitlag formula say of moves, as readings.
#pragma once

#include "combat/frame_data.h"
#include "combat/hitlag_formula.h"
#include "combat/move_clips.h"
#include "combat/table/move_ranking.h"
#include "core/error.h"

namespace framewise {

[[nodiscard]] Estimate ticks_within(int ticks, int low, int high);

/// Gathers the readings of each move. Characters and moves match in any letter case, and keep their first spelling.
/// Sheets come first, and clips and attacks last, since those are matched to the moves that are known by then.
class MoveSources {
public:
    explicit MoveSources(double game_fps) : game_fps_(game_fps) {}

    /// Its field and its owner are set here.
    void add(const MoveName& name, MoveFigure figure, Reading reading);
    void add_gap(const MoveName& name, MoveFigure figure, const Origin& origin, const std::string& why);
    /// A gap that is also a warning about the origin's last input.
    void leave_out(const MoveName& name, MoveFigure figure, const Origin& origin, const std::string& why);

    /// `character` is whose the moves are that the sheet gives to no one.
    void add_sheet(const FrameData& data, const std::string& character, const Input& input);

    /// A clip with a hit that is no known move's is a move itself: of the character that its path names, or else of
    /// this one.
    void add_clips(const MoveClips& clips, const std::string& character);

    /// Those of a character that has no other source are left out, unless none has. `character` is as for a sheet.
    void add_attacks(const std::vector<Attack>& attacks, double defense_halt_seconds, const std::string& character,
                     const Input& input);

    /// The hitlag while the victim's poise holds, unless it is said to be broken.
    void add_formula(const MoveName& name, int intact, int broken, bool is_broken, Origin origin);

    [[nodiscard]] size_t move_count() const { return found_.places.size(); }
    [[nodiscard]] const std::vector<Problem>& warnings() const { return warnings_; }
    [[nodiscard]] MoveFindings finish() { return std::move(found_); }

private:
    MoveName known_name(const MoveName& name);
    /// Gives the cells that say something, and give no figure.
    std::vector<std::string> add_row(const FrameData& data, size_t row, const MoveName& name, const Origin& origin);
    void add_events(const MoveName& name, const MoveClip& clip, const EventNames& events);

    double game_fps_;
    MoveFindings found_;
    std::map<std::string, std::string> characters_;  ///< These two are by the name in lower case.
    std::map<MoveName, std::string> moves_;
    std::map<MoveName, std::string> clip_names_;  ///< Of the moves whose sheet names their clip.
    std::vector<Problem> warnings_;
};

}  // namespace framewise
