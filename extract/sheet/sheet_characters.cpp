#include "extract/sheet/sheet_characters.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

/// Each move's title at the outermost level at which they differ; none if they never do.
std::vector<std::string_view> differing_titles(const std::vector<std::vector<std::string>>& sections,
                                               const std::vector<size_t>& places) {
    size_t depth = 0;
    for (const size_t place : places) depth = std::max(depth, sections[place].size());
    for (size_t level = 0; level < depth; ++level) {
        std::vector<std::string_view> titles;
        titles.reserve(places.size());
        for (const size_t place : places)
            titles.push_back(level < sections[place].size() ? sections[place][level] : std::string_view());
        if (std::ranges::adjacent_find(titles, std::not_equal_to<>{}) != titles.end()) return titles;
    }
    return {};
}

/// Titles may be characters or kinds of move. Only characters have moves of one name.
void take_titles_as_characters(FrameSheet& sheet, const std::vector<std::string_view>& titles) {
    if (titles.empty()) return;
    std::unordered_map<std::string_view, std::string_view> first_titles;
    std::set<std::string> distinct;
    bool share_a_name = false;
    for (size_t i = 0; i < titles.size(); ++i) {
        share_a_name |= first_titles.try_emplace(sheet.moves[i].name, titles[i]).first->second != titles[i];
        if (!titles[i].empty()) distinct.emplace(titles[i]);
    }
    for (size_t i = 0; i < titles.size() && share_a_name; ++i) sheet.moves[i].character = titles[i];
    sheet.warnings.push_back(
        fmt::format("the moves under {} are taken for {}; add a character column if they are not",
                    some_of({distinct.begin(), distinct.end()}),
                    share_a_name ? "those of different characters, since some have one name" : "one character's"));
}

void warn_of_repeated_names(FrameSheet& sheet) {
    std::unordered_map<std::string, int> counts;
    std::vector<std::string> repeated;
    for (const SheetMove& move : sheet.moves) {
        if (++counts[move.title()] == 2) repeated.push_back(move.title());
    }
    if (!repeated.empty())
        sheet.warnings.push_back("more than one of a character's moves is named " + some_of(repeated));
}

}  // namespace

void settle_characters(FrameSheet& sheet, const std::vector<std::vector<std::string>>& sections,
                       const std::vector<size_t>& places) {
    std::map<std::string, std::string> spellings;
    std::vector<std::string> unowned;
    for (SheetMove& move : sheet.moves) {
        if (!move.character.empty())
            move.character = spellings.try_emplace(lower(move.character), move.character).first->second;
    }
    for (const SheetMove& move : sheet.moves) {
        if (move.character.empty() && !spellings.empty()) unowned.push_back(move.name);
    }
    if (spellings.empty()) take_titles_as_characters(sheet, differing_titles(sections, places));
    if (!unowned.empty())
        sheet.warnings.push_back("with no character, these are held against every character's: " + some_of(unowned));
    if (spellings.size() == 1 && unowned.empty()) {
        sheet.character = spellings.begin()->second;
        for (SheetMove& move : sheet.moves) move.character = std::string();
    }
    warn_of_repeated_names(sheet);
}

}  // namespace framewise
