#pragma once

#include <map>
#include <string_view>

namespace framewise {

/// Every .mustache and .css file under reference/, compiled in, by its path from there.
[[nodiscard]] const std::map<std::string_view, std::string_view>& template_files();

}  // namespace framewise
