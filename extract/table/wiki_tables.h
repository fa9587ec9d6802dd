// The tables of a MediaWiki page's source: https://www.mediawiki.org/wiki/Help:Tables
#pragma once

#include "extract/table/grid.h"

namespace framewise {

/// Tables within tables.
constexpr size_t kMostWikiDepth = 16;

/// Whether a line begins with `{|`.
[[nodiscard]] bool has_wiki_table(std::string_view text);

/// Hands over each table, with the page's headings and its caption as its titles. Throws an `Error` that names the
/// line.
void read_wiki_tables(std::string_view text, const Path& file, const std::function<void(Grid)>& take);

}  // namespace framewise
