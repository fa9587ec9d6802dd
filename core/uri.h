// Bytes as addresses carry them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace framewise {

/// Empty if the text is not base64.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

/// With each "%20" and the like as its byte.
[[nodiscard]] std::string percent_decoded(std::string_view text);

}  // namespace framewise
