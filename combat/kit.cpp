#include "combat/kit.h"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

constexpr int kMostNumber = 99;  ///< Of an attack or a hit.

/// A count's name, read from the left.
class CountName {
public:
    explicit CountName(const std::string& name) : words_(words_of(name)) {}

    [[nodiscard]] bool is_at_its_end() const { return at_ == words_.size(); }

    bool take(std::string_view phrase) {
        const std::vector<std::string> wanted = split(phrase, " ");
        if (wanted.size() > words_.size() - at_ ||
            !std::ranges::equal(wanted, std::span(words_).subspan(at_, wanted.size())))
            return false;
        at_ += wanted.size();
        return true;
    }

    /// 1 if there is none.
    int take_number() {
        const double number = is_at_its_end() ? 0 : parse_number(words_[at_]).value_or(0);
        const bool is_in_range = number >= 1 && number <= kMostNumber;
        if (!is_in_range) return 1;
        ++at_;
        return static_cast<int>(number);
    }

    std::optional<KitAction> take_action() {
        using enum KitVerb;
        if (take("n") || take("na")) return KitAction{Attack, take_number()};
        for (const auto& [phrase, verb] : {std::pair{"ca", Charge},
                                           {"charge", Charge},
                                           {"tap e", SkillTap},
                                           {"hold e", SkillHold},
                                           {"e", Skill},
                                           {"skill", Skill},
                                           {"q", Burst},
                                           {"burst", Burst},
                                           {"d", Dash},
                                           {"dash", Dash},
                                           {"j", Jump},
                                           {"jump", Jump},
                                           {"w", Walk},
                                           {"walk", Walk},
                                           {"swap", Swap}}) {
            if (take(phrase)) return KitAction{verb};
        }
        return std::nullopt;
    }

private:
    std::vector<std::string> words_;
    size_t at_ = 0;
};

/// Where a count belongs.
struct Slot {
    enum class Kind { Hitmark, Cancel, Total, StringStart, StringHit };

    Kind kind = Kind::Total;
    KitAction action{};
    int number = 0;  ///< Of a hit or an attack, or the verb of a cancel.

    friend auto operator<=>(const Slot&, const Slot&) = default;
};

std::optional<Slot> slot_after(KitAction action, CountName& name) {
    using Kind = Slot::Kind;
    const bool is_first = action == KitAction{KitVerb::Attack, 1};
    if (name.is_at_its_end() || name.take("total")) return Slot{Kind::Total, action};
    if (is_first && name.take("to later attack")) return Slot{Kind::StringStart, {}, name.take_number() + 1};
    if (is_first && name.take("to hit")) return Slot{Kind::StringHit, {}, name.take_number()};
    if (name.take("hitmark") || name.take("hit")) return Slot{Kind::Hitmark, action, name.take_number()};
    name.take("to");
    const std::optional<KitAction> next = name.take_action();
    if (!next) return std::nullopt;
    const bool is_a_skill = next->verb == KitVerb::SkillTap || next->verb == KitVerb::SkillHold;
    return Slot{Kind::Cancel, action, static_cast<int>(is_a_skill ? KitVerb::Skill : next->verb)};
}

std::optional<Slot> slot_of(const NamedCount& count) {
    CountName name(count.name + " " + count.figure);
    const std::optional<KitAction> action = name.take_action();
    if (!action || action->verb == KitVerb::Walk || action->verb == KitVerb::Swap) return std::nullopt;
    const std::optional<Slot> slot = slot_after(*action, name);
    return name.is_at_its_end() ? slot : std::nullopt;
}

class KitBuilder {
public:
    Kit build(const std::vector<NamedCount>& counts) {
        std::map<Slot, std::vector<const NamedCount*>> slots;
        std::vector<std::string> unknown;
        for (const NamedCount& count : counts) {
            const std::optional<Slot> slot = slot_of(count);
            if (slot) slots[*slot].push_back(&count);
            if (!slot) unknown.emplace_back(trim(count.name + " " + count.figure));
        }
        if (!unknown.empty())
            kit_.remarks.push_back("not used, as no hitmark, length or cancel of an action: " + some_of(unknown));
        for (const auto& [slot, own] : slots) place(slot, own);
        split_the_string();
        // An attack that is missing from the middle of the string is named with the rest of what is lacking.
        for (const auto& [action, frames] : std::map(kit_.actions)) {
            for (int number = 1; number < action.number; ++number) kit_.actions.try_emplace({KitVerb::Attack, number});
        }
        for (const auto& [action, frames] : kit_.actions) remark_on_gaps(action, frames);
        return std::move(kit_);
    }

private:
    void place(const Slot& slot, const std::vector<const NamedCount*>& own) {
        const int ticks = own.front()->ticks;
        if (std::ranges::any_of(own, [&](const NamedCount* count) { return count->ticks != ticks; })) {
            std::vector<std::string> texts;
            for (const NamedCount* count : own) texts.push_back(fmt::format("{} ({})", count->name, count->ticks));
            return kit_.remarks.push_back("not used, as counts of one thing that differ: " + join(texts, ", "));
        }
        using Kind = Slot::Kind;
        if (slot.kind == Kind::StringStart) starts_[slot.number] = ticks;
        if (slot.kind == Kind::StringHit) string_hits_[slot.number] = ticks;
        if (slot.kind == Kind::Total) kit_.actions[slot.action].total = ticks;
        if (slot.kind == Kind::Hitmark) kit_.actions[slot.action].hitmarks[slot.number] = ticks;
        if (slot.kind == Kind::Cancel) kit_.actions[slot.action].cancels[static_cast<KitVerb>(slot.number)] = ticks;
    }

    /// A string's counts run from its first attack's start. An attack's own take has the last word.
    void split_the_string() {
        int attacks = 0;
        while (starts_.contains(attacks + 1)) ++attacks;
        std::map<int, std::map<int, int>> hits;  // By attack.
        for (const auto& [number, ticks] : string_hits_) {
            int attack = 1;
            while (attack < attacks && starts_[attack + 1] < ticks) ++attack;
            const int place = static_cast<int>(hits[attack].size()) + 1;
            if (attacks > 1 || number == 1) hits[attack][place] = ticks - starts_[attack];
        }
        if (attacks == 1 && string_hits_.size() > 1)
            kit_.remarks.emplace_back(
                "the string's later hits are not used: with no NA-String take, it is not known when each attack "
                "starts");
        for (const auto& [attack, own] : hits) {
            std::map<int, int>& hitmarks = kit_.actions[{KitVerb::Attack, attack}].hitmarks;
            if (hitmarks.empty()) hitmarks = own;
            if (hitmarks != own)
                kit_.remarks.push_back(
                    fmt::format("N{}'s hitmarks are those of its own take, and the string's differ", attack));
        }
        // The return to the idle pose is an onset too, so only one that is followed by a hit is sure to be an attack.
        const int last = hits.empty() ? attacks : hits.rbegin()->first;
        for (int attack = 1; attack < last; ++attack) {
            const int ticks = starts_[attack + 1] - starts_[attack];
            const int kept =
                kit_.actions[{KitVerb::Attack, attack}].cancels.try_emplace(KitVerb::Attack, ticks).first->second;
            if (kept != ticks)
                kit_.remarks.push_back(fmt::format("N{} to N{} is {} by its own take, and {} in the string", attack,
                                                   attack + 1, kept, ticks));
        }
        if (last < attacks)
            kit_.remarks.push_back(
                fmt::format("the string's onsets after N{} are not used, since no hit follows them", last));
    }

    void remark_on_gaps(const KitAction& action, const ActionFrames& frames) {
        const std::string name = action.name();
        const bool hits = action.verb != KitVerb::Dash && action.verb != KitVerb::Jump;
        if (hits && frames.hitmarks.empty()) kit_.remarks.push_back(name + " has no hitmark");
        if (!frames.hitmarks.empty() && frames.hitmarks.rbegin()->first != static_cast<int>(frames.hitmarks.size()))
            kit_.remarks.push_back(name + " lacks one of its hitmarks, so the later ones are a place early");
        if (frames.total || frames.cancels.contains(KitVerb::Walk)) return;
        kit_.remarks.push_back(fmt::format(
            "{} has {}; count {}-Walk", name,
            frames.length() ? "its longest cancel for its length, which may be too short" : "no length", name));
    }

    Kit kit_;
    std::map<int, int> starts_{{1, 0}};  ///< Of each attack of the string, by its number.
    std::map<int, int> string_hits_;
};

}  // namespace

std::string KitAction::name() const {
    constexpr std::array kNames{"N", "CA", "E", "Tap-E", "Hold-E", "Q", "D", "J", "Walk", "Swap"};
    return kNames.at(static_cast<size_t>(verb)) + (verb == KitVerb::Attack ? std::to_string(number) : "");
}

std::optional<int> ActionFrames::length() const {
    std::optional<int> longest = total;
    for (const auto& [next, ticks] : cancels) longest = std::max(longest.value_or(0), ticks);
    return longest;
}

Kit kit_of(const std::vector<NamedCount>& counts) {
    return KitBuilder().build(counts);
}

}  // namespace framewise
