// The markup within a MediaWiki cell: https://www.mediawiki.org/wiki/Help:Formatting
#pragma once

#include <string>
#include <string_view>

namespace framewise {

/// The page without its comments, footnotes and hidden sort keys, and with what is in `<nowiki>` as entities. Its lines
/// keep their numbers.
[[nodiscard]] std::string without_hidden_text(std::string_view page);

/// The first `mark` from there on that is within no link and no template; `npos` if there is none.
[[nodiscard]] size_t find_outside_brackets(std::string_view text, std::string_view mark, size_t from = 0);

/// What a reader sees: no emphasis, links, pictures or tags. Only the wiki could expand a template, so one stays as it
/// is.
[[nodiscard]] std::string shown_text(std::string_view markup);

}  // namespace framewise
