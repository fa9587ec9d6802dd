// How users' text stays text in each language that we write.
#pragma once

#include <string>
#include <string_view>

namespace framewise {

using Escape = std::string (*)(std::string_view);

/// By the extension of the file that is written. Throws `std::logic_error` for a language that has no rule yet.
[[nodiscard]] Escape escape_for(std::string_view file);

/// The text on one line, with whatever Markdown or HTML would act on escaped.
[[nodiscard]] std::string markdown_text(std::string_view text);

}  // namespace framewise
