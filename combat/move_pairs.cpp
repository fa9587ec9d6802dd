#include "combat/move_pairs.h"

#include <algorithm>
#include <functional>

#include "core/text.h"

namespace framewise {
namespace {

std::string plain(std::string_view text) {
    std::string result = lower(one_line(text));
    std::erase(result, ' ');
    return result;
}

std::string label_of(const FrameSheet& sheet, size_t place) {
    std::vector<std::string> parts;
    for (const auto& [column, text] : sheet.moves[place].others.entries()) {
        if (!sheet.others[column].is_worked_out) parts.push_back(sheet.others[column].key + '\n' + plain(text));
    }
    std::ranges::sort(parts);
    return sheet.moves[place].name + '\n' + join(parts, "\n");
}

std::string figures_of(const FrameSheet& sheet, size_t place) {
    std::string text;
    for (size_t column = 0; column < kColumnCount; ++column) {
        const SheetCell& cell = sheet.moves[place].cell(static_cast<Column>(column));
        text += (cell.number ? std::to_string(*cell.number) : plain(cell.text)) + '\n';
    }
    return text;
}

/// The places of some moves that could be one another, in each sheet.
struct Group {
    std::vector<size_t> before{};
    std::vector<size_t> after{};
};

class Pairing {
public:
    Pairing(const FrameSheet& before, const FrameSheet& after)
        : before_(before), after_(after), pairs_(after.moves.size()), is_taken_(before.moves.size()) {}

    std::vector<std::optional<size_t>> pair_all() {
        Group all{std::vector<size_t>(before_.moves.size()), std::vector<size_t>(after_.moves.size())};
        for (std::vector<size_t>* places : {&all.before, &all.after})
            std::ranges::generate(*places, [next = size_t{0}]() mutable { return next++; });
        // A sheet of one character names it only once, and need not name it at all.
        const bool names_characters = has_several(before_) || has_several(after_);
        const auto title = [&](const FrameSheet& sheet, size_t place) {
            const SheetMove& move = sheet.moves[place];
            return (names_characters ? plain(move.character + sheet.character) : "") + '\n' + plain(move.name);
        };
        split_by(all, title, [&](const Group& group) { pair_namesakes(group); });
        return std::move(pairs_);
    }

private:
    using KeyOf = std::function<std::string(const FrameSheet&, size_t)>;

    static bool has_several(const FrameSheet& sheet) {
        return std::ranges::any_of(sheet.moves,
                                   [&](const SheetMove& move) { return move.character != sheet.moves[0].character; });
    }

    /// Visits the moves that are not yet paired, in groups of one key.
    void split_by(const Group& group, const KeyOf& key_of, const std::function<void(const Group&)>& visit) {
        std::vector<std::tuple<std::string, bool, size_t>> keyed;
        keyed.reserve(group.before.size() + group.after.size());
        for (const size_t place : group.before) {
            if (!is_taken_[place]) keyed.emplace_back(key_of(before_, place), false, place);
        }
        for (const size_t place : group.after) {
            if (!pairs_[place]) keyed.emplace_back(key_of(after_, place), true, place);
        }
        std::ranges::sort(keyed);
        Group part;
        for (size_t i = 0; i < keyed.size(); ++i) {
            const auto& [key, is_after, place] = keyed[i];
            (is_after ? part.after : part.before).push_back(place);
            if (i + 1 == keyed.size() || std::get<0>(keyed[i + 1]) != key) visit(std::exchange(part, {}));
        }
    }

    void pair_in_order(const Group& group) {
        for (size_t i = 0; i < std::min(group.before.size(), group.after.size()); ++i) {
            pairs_[group.after[i]] = group.before[i];
            is_taken_[group.before[i]] = true;
        }
    }

    void pair_namesakes(const Group& group) {
        if (group.before.size() <= 1 && group.after.size() <= 1) return pair_in_order(group);
        const auto in_order = [&](const Group& part) { pair_in_order(part); };
        split_by(group, label_of, [&](const Group& part) {
            if (part.before.size() == 1 && part.after.size() == 1) pair_in_order(part);
        });
        // With as many as before, rows that have changed places may as well have changed figures, and that must show.
        if (group.before.size() != group.after.size()) split_by(group, figures_of, in_order);
        split_by(group, [](const FrameSheet& sheet, size_t place) { return sheet.moves[place].name; }, in_order);
        split_by(group, [](const FrameSheet&, size_t) { return std::string(); }, in_order);
    }

    const FrameSheet& before_;
    const FrameSheet& after_;
    std::vector<std::optional<size_t>> pairs_;
    std::vector<bool> is_taken_;
};

}  // namespace

std::vector<std::optional<size_t>> pair_moves(const FrameSheet& before, const FrameSheet& after) {
    return Pairing(before, after).pair_all();
}

}  // namespace framewise
