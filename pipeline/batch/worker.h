#pragma once

#include "core/worker_pool.h"

namespace framewise {

/// What the pipeline's workers do: from a packed `WorkRequest` to a packed `Product`.
[[nodiscard]] const Work& pipeline_work();

}  // namespace framewise
