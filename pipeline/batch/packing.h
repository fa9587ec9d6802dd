// Requests and results as bytes, for the way to and from a worker and for the cache. No stored format: the same build
// reads them.
#pragma once

#include <map>

#include "core/signals/clip.h"
#include "core/typed_error.h"
#include "locomotion/check/validator.h"
#include "pipeline/batch/request.h"
#include "pipeline/recording/summary.h"

namespace framewise {

/// What one input's work gives.
struct Product {
    std::string result{};  ///< Empty if it could not be had.
    std::string attachment{};
    std::vector<Problem> errors{};
    ErrorKind error_kind = ErrorKind::BadInput;  ///< Of the error that cost the result.

    [[nodiscard]] static Product failed(const TypedError& error) { return {"", "", {error.problem()}, error.kind()}; }
};

/// Files' bytes, by name.
using Bundle = std::map<std::string, std::string>;

/// Defined for `WorkRequest`, `Product`, `Bundle`, `ClipFile`, `RecordingSummary` and a list of `Check`.
template <typename Value>
[[nodiscard]] std::string packed(const Value& value);
template <typename Value>
[[nodiscard]] Value unpacked(const std::string& bytes);

}  // namespace framewise
