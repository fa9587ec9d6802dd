#include "extract/sheet/headings.h"

#include <algorithm>

#include "core/text.h"
#include "core/typed_error.h"
#include "extract/sheet/times.h"

namespace framewise {
namespace {

struct Aliases {
    Role role;
    Column column;
    std::string_view names;  ///< Best first, as `squeezed` gives them.
};

std::string squeezed(std::string_view text) {
    std::vector<std::string> words = words_of(text);
    const bool is_only_a_unit = words.empty() || words == std::vector<std::string>{"f"};
    if (is_only_a_unit) {
        // In another script, as "発生(F)" is.
        std::string name = with_replaced(lower(trim(text)), "フレーム", "");
        std::erase_if(name, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
        return name;
    }
    const std::string whole = join(words, "");
    if (whole == "iframes" || whole == "frames" || whole == "framerate" || whole == "framedata") return whole;
    const std::vector<std::string> units{"frame", "frames", "f", "fr", "tick", "ticks", "in"};
    std::erase_if(words, [&](const std::string& word) { return std::ranges::count(units, word) > 0; });
    std::string name = join(words, "");
    for (const std::string_view unit : {"frames", "frame"}) {
        if (name.ends_with(unit)) name.erase(name.size() - unit.size());
        if (name.starts_with(unit)) name.erase(0, unit.size());
    }
    return name;
}

const std::map<std::string, Heading>& headings() {
    static const std::map<std::string, Heading> by_name = [] {
        using enum Column;
        std::map<std::string, Heading> all;
        for (const auto& [role, column, names] : std::initializer_list<Aliases>{
                 {Role::Figure, Startup, "startup start speed impact windup firstactive hitmark su 発生 发生"},
                 {Role::Figure, Active, "active actives act 持続 持续"},
                 {Role::Figure, Recovery, "recovery recover recov rec endlag endinglag 硬直"},
                 {Role::Figure, Total, "total totalduration duration length 全体"},
                 {Role::Figure, Hitstun, "hitstun stunonhit stunhit"},
                 {Role::Figure, Blockstun, "blockstun shieldstun guardstun stunonblock stunblock"},
                 {Role::Figure, OnHit,
                  "onhit hitadvantage hitadv advantageonhit advonhit advantagehit advhit onhitadvantage onhitadv oh "
                  "hit ヒット"},
                 {Role::Figure, OnBlock,
                  "onblock blockadvantage blockadv advantageonblock advonblock advantageblock advblock "
                  "onblockadvantage "
                  "onblockadv onshield shieldadvantage onguard guardadvantage guardadv ob block ガード"},
                 {Role::Figure, Hitstop, "hitstop hitlag hitfreeze hitpause shieldlag blockstop"},
                 {Role::Figure, AttackerHitstop,
                  "attackerhitstop hitstopattacker selfhitstop hitstopself attackerhitlag"},
                 {Role::Figure, DefenderHitstop,
                  "defenderhitstop hitstopdefender victimhitstop hitstopvictim opponenthitstop targethitstop "
                  "defenderhitlag victimhitlag"},
                 {Role::Figure, Cancel, "cancelwindow cancelfrom cancelat cancelon cancel cancels"},
                 {Role::Figure, Invincible,
                  "invincible invincibility invulnerable invulnerability invuln invul intangible intangibility iframes "
                  "inv"},
                 {Role::Figure, Fps, "fps framerate tickrate clock hz clockhz rate"},
                 {Role::Figure, ClipTicks, "clipticks cliplength animationlength animlength"},
                 {Role::Triple, {}, "startupactiverecovery sar framedata frames timing timings data"},
                 {Role::Name,
                  {},
                  "fullmovename movename name move attack attackname action skill ability command input notation "
                  "numcmd plncmd id 技名 招式"},
                 {Role::Character, {}, "character char chara fighter charactername"},
                 {Role::Clip, {}, "clip clipname animation animationclip anim"},
                 {Role::Notes, {}, "notes note extrainfo comments comment remarks"},
                 {Role::Situational, {}, "airmove followup nonhittingmove"}}) {
            for (const std::string& name : split(names, " ")) all.try_emplace(name, Heading{role, column, all.size()});
        }
        for (const char* name : {"hit", "block", "rate"}) all.at(name).is_loose = true;
        for (const char* name : {"shieldlag", "blockstop"}) all.at(name).is_on_block = true;
        return all;
    }();
    return by_name;
}

constexpr size_t kLongestHeading = 80;
constexpr size_t kWorseThanAny = 1000;

/// "Startup time (ms)" gives "Startup" and 0.001. With no unit of time at its end, it is the whole text and 0.
std::pair<std::string, double> split_time_unit(std::string_view text) {
    const std::string plain_brackets = with_replaced(with_replaced(std::string(text), "（", "("), "）", ")");
    const std::string_view closed =
        std::string_view(plain_brackets).substr(0, plain_brackets.find_last_not_of(")] .") + 1);
    const std::string plain = lower(closed);
    for (const auto& [unit, seconds] : kTimeUnits) {
        if (plain.size() <= unit.size() || !plain.ends_with(unit)) continue;
        const size_t start = plain.size() - unit.size();
        const bool is_a_hump = plain[start] != closed[start] && plain[start - 1] == closed[start - 1];
        if (std::string_view("([ _/,").find(plain[start - 1]) == std::string_view::npos && !is_a_hump) continue;
        std::string_view name = closed.substr(0, start);
        for (const std::string_view filler : {"", " in", "time"}) {
            if (lower(name).ends_with(filler)) name.remove_suffix(filler.size());
            name = name.substr(0, name.find_last_not_of("([ _/,") + 1);
        }
        return {std::string(name), seconds};
    }
    return {std::string(text), 0};
}

bool may_be_a_time(const Heading& heading) {
    return heading.role == Role::Figure && heading.column != Column::Fps && !heading.is_loose;
}

std::optional<Heading> heading_in_ticks(std::string_view text) {
    if (text == kKeyHeading) return Heading{Role::Name, {}, kWorseThanAny};
    if (text == kOwnerHeading) return Heading{Role::Character, {}, kWorseThanAny};
    // "Hit %" and "Hit #" are no advantage, though their only word is "hit".
    if (text.size() > kLongestHeading || text.find('%') != std::string_view::npos || text.ends_with('#'))
        return std::nullopt;
    // "Clip frames" is a length, where "Clip" is a name.
    const bool is_clip_length = has_word(text, {"clip", "animation", "anim"}) && has_word(text, {"frames", "ticks"});
    const auto found = headings().find(is_clip_length ? "clipticks" : squeezed(text));
    if (found == headings().end()) return std::nullopt;
    Heading heading = found->second;
    // A move's own "onBlock" comes before a nested "block.advantage".
    if (const size_t dot = text.find('.'); dot < text.size() - 1 && text[dot + 1] != ' ') heading.rank += kWorseThanAny;
    return heading;
}

}  // namespace

std::optional<Heading> heading_named(std::string_view text) {
    if (text.size() > kLongestHeading) return std::nullopt;
    const auto [name, seconds] = split_time_unit(text);
    std::optional<Heading> heading = seconds > 0 ? heading_in_ticks(name) : std::nullopt;
    // "Active frame(s)" and "Cancel(s)" are plurals.
    if (!heading || !may_be_a_time(*heading) || has_word(name, {"frame", "tick"}) || lower(text) == "cancel(s)")
        return heading_in_ticks(text);
    heading->unit_seconds = seconds;
    heading->rank += 2 * kWorseThanAny;  // A column of ticks is the better.
    return heading;
}

HeadingNames::HeadingNames(const std::vector<std::pair<std::string, std::string>>& columns, const std::string& source) {
    for (const auto& [name, heading] : columns) {
        std::optional<Heading> use = heading_named(name);
        if (!use && !same_ignoring_case(trim(name), "ignore")) {
            std::vector<std::string> known = column_names();
            known.insert(known.end(), {"name", "character", "frames", "clip", "notes", "ignore"});
            throw TypedError(ErrorKind::BadArgument, source, unknown_name("column", name, known));
        }
        if (use) {
            use->rank = 0;
            use->is_loose = false;
            use->is_given = true;
        }
        given_.push_back({heading, use});
    }
}

bool HeadingNames::Given::is(std::string_view text) const {
    const std::string key = column_key(heading);
    return key == column_key(text) || key == column_key(split_time_unit(text).first);
}

std::optional<Heading> HeadingNames::named(std::string_view text) const {
    const auto given = std::ranges::find_if(given_, [&](const Given& each) { return each.is(text); });
    if (given == given_.end()) {
        std::optional<Heading> usual = heading_named(text);
        if (usual) ++usual->rank;
        return usual;
    }
    std::optional<Heading> use = given->use;
    if (use && may_be_a_time(*use) && use->unit_seconds == 0) use->unit_seconds = split_time_unit(text).second;
    return use;
}

bool HeadingNames::is_ignored(std::string_view text) const {
    return std::ranges::any_of(given_, [&](const Given& each) { return !each.use && each.is(text); });
}

std::vector<std::string> HeadingNames::absent_from(const std::vector<std::string>& headings) const {
    std::vector<std::string> absent;
    for (const Given& given : given_) {
        if (std::ranges::none_of(headings, [&](const std::string& text) { return given.is(text); }))
            absent.push_back(given.heading);
    }
    return absent;
}

std::string column_key(std::string_view heading) {
    std::string key = lower(one_line(heading));
    std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '.' || c == '(' || c == ')'; });
    return key;
}

bool is_worked_out(std::string_view heading) {
    for (const std::string kind : {"effective", "meaty", "cancelled"}) {
        if (heading == kind + " on hit" || heading == kind + " on block") return true;
    }
    return heading == "safety" || heading == "punished by" || heading == "links to";
}

}  // namespace framewise
