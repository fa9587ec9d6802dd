#include "model/multiply.h"

#include <array>
#include <cstring>

namespace framewise {
namespace {

using Floats4 = float __attribute__((vector_size(16)));
using Floats8 = float __attribute__((vector_size(32)));

/// `Rows` rows by two vectors of the sum, which stay in registers through all the products.
template <typename Vector, int Rows>
[[gnu::always_inline]] inline void add_tile(std::span<const Factors> products, const ProductShape& shape,
                                            std::ptrdiff_t row, std::ptrdiff_t column, float* sum) {
    constexpr std::ptrdiff_t kLanes = sizeof(Vector) / sizeof(float);
    const std::ptrdiff_t width = shape.columns;
    const std::ptrdiff_t row_step = shape.left_is_transposed ? 1 : shape.depth;
    const std::ptrdiff_t depth_step = shape.left_is_transposed ? shape.rows : 1;
    struct Pair {
        Vector low;
        Vector high;
    };
    std::array<Pair, Rows> tile{};
    for (const Factors& factors : products) {
        const float* left = factors.left + row * row_step;
        const float* right = factors.right + column;
        for (int k = shape.depth; k > 0; --k, left += depth_step, right += width) {
            Vector low;
            Vector high;
            std::memcpy(&low, right, sizeof low);
            std::memcpy(&high, right + kLanes, sizeof high);
#pragma GCC unroll 6
            for (int r = 0; r < Rows; ++r) {
                tile[static_cast<size_t>(r)].low += left[r * row_step] * low;
                tile[static_cast<size_t>(r)].high += left[r * row_step] * high;
            }
        }
    }
#pragma GCC unroll 6
    for (int r = 0; r < Rows; ++r) {
        float* to = sum + (row + r) * width + column;
        Vector low;
        Vector high;
        std::memcpy(&low, to, sizeof low);
        std::memcpy(&high, to + kLanes, sizeof high);
        low += tile[static_cast<size_t>(r)].low;
        high += tile[static_cast<size_t>(r)].high;
        std::memcpy(to, &low, sizeof low);
        std::memcpy(to + kLanes, &high, sizeof high);
    }
}

/// From `row` on, as many bands of `Rows` rows as fit. Returns the row after them.
template <typename Vector, int Rows>
[[gnu::always_inline]] inline int add_bands(std::span<const Factors> products, const ProductShape& shape, int row,
                                            float* sum) {
    constexpr int kTileColumns = 2 * sizeof(Vector) / sizeof(float);
    for (; row + Rows <= shape.rows; row += Rows) {
        for (int column = 0; column < shape.columns; column += kTileColumns)
            add_tile<Vector, Rows>(products, shape, row, column, sum);
    }
    return row;
}

template <typename Vector>
[[gnu::always_inline]] inline void add_with(std::span<const Factors> products, const ProductShape& shape, float* sum) {
    int row = add_bands<Vector, 6>(products, shape, 0, sum);
    row = add_bands<Vector, 4>(products, shape, row, sum);
    row = add_bands<Vector, 2>(products, shape, row, sum);
    add_bands<Vector, 1>(products, shape, row, sum);
}

// On Windows GCC does not align the stack for 32-byte vectors.
#if defined(__x86_64__) && !defined(_WIN32)
[[gnu::target("avx2,fma")]] void add_widely(std::span<const Factors> products, const ProductShape& shape, float* sum) {
    add_with<Floats8>(products, shape, sum);
}
#endif

}  // namespace

void add_products(std::span<const Factors> products, const ProductShape& shape, float* sum) {
#if defined(__x86_64__) && !defined(_WIN32)
    __builtin_cpu_init();  // A worker runs before the constructor that would do this.
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return add_widely(products, shape, sum);
#endif
    add_with<Floats4>(products, shape, sum);
}

}  // namespace framewise
