// The files that hold the hitlag model: model/hitlag.json, which is compiled in, and those that `learn` writes, which
// hold only how their weights differ from it.
#pragma once

#include <memory>

#include "core/built_in_file.h"
#include "core/files.h"
#include "model/hitlag_model.h"

namespace framewise {

constexpr std::uintmax_t kMostLearnedBytes = 4 * kMebibyte;

[[nodiscard]] std::vector<BuiltInFile> built_in_model_files();
[[nodiscard]] std::shared_ptr<const HitlagModel> built_in_model();

/// As model/hitlag.json has it. Weights are rounded to 8 bits.
[[nodiscard]] std::string model_text(const HitlagModel& model);
[[nodiscard]] HitlagModel model_from_text(std::string text);

/// `specs` are those that it was taught from, relative to the file's folder.
[[nodiscard]] std::string learned_text(const HitlagModel& taught, const std::vector<std::string>& specs);
/// Throws an `Error` for a damaged file, or one that was made for another model.
[[nodiscard]] std::shared_ptr<const HitlagModel> read_learned(const Path& file);
[[nodiscard]] bool is_a_learned_file(const Path& file);

}  // namespace framewise
