// Bytes to UTF-8: uchardet names the encoding, and iconv converts. `decode_text`, in text.h, is the form that never
// refuses, for files in which a garbled name changes no figure.
#pragma once

#include <string>
#include <vector>

#include "core/files.h"

namespace framewise {

/// A table's bytes as UTF-8 with LF line ends. `encoding` is any name that iconv knows, or empty to have it found; a
/// byte order mark overrides it. A guess adds a warning. Throws an `Error` if the bytes are not in that encoding, or
/// do not show which they are in.
[[nodiscard]] std::string decode_table(std::string bytes, const std::string& encoding, const Path& file,
                                       std::vector<std::string>& warnings);

/// The text itself if it is UTF-8, and otherwise the best reading of it.
[[nodiscard]] std::string as_utf8(std::string bytes);

}  // namespace framewise
