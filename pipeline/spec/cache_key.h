#pragma once

#include "pipeline/batch/result_cache.h"
#include "pipeline/spec/layers.h"

namespace framewise {

/// All that a recording's result depends on besides the method: the video's content, the profile, what the spec says,
/// and the content of each file that it names. The video's name counts only where it chooses or names a read, so a
/// take that is moved is not measured again. Throws an `Error`.
[[nodiscard]] std::string spec_cache_key(const SpecLayers& layers, const Path& video, ResultCache& cache);

}  // namespace framewise
