// The one matrix product that a network's layers, and their gradients, are made of.
#pragma once

#include <cstddef>
#include <span>

namespace framewise {

/// The columns of a product are worked out this many at a time, so a layer's channels are a multiple of it.
constexpr int kColumnBlock = 16;

struct Factors {
    const float* left = nullptr;
    const float* right = nullptr;  ///< `depth` rows of `columns`.
};

struct ProductShape {
    int rows = 0;
    int columns = 0;
    int depth = 0;
    bool left_is_transposed = false;
};

/// Adds the product of each pair of factors to `sum`. A convolution is one such sum, with a pair for each tap, so no
/// input is copied. Uses AVX2 where the processor has it.
void add_products(std::span<const Factors> products, const ProductShape& shape, float* sum);

}  // namespace framewise
