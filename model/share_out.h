#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <vector>

namespace framewise {

/// Calls `work(item, thread)` for each item, on that many threads, and passes on what it throws.
inline void share_out(size_t items, int threads, const std::function<void(size_t, size_t)>& work) {
    std::atomic<size_t> next = 0;
    const auto take = [&](size_t thread) {
        for (size_t item = next++; item < items; item = next++) work(item, thread);
    };
    std::vector<std::future<void>> others;
    for (int thread = 1; thread < threads; ++thread)
        others.push_back(std::async(std::launch::async, take, static_cast<size_t>(thread)));
    take(0);
    for (std::future<void>& other : others) other.get();
}

}  // namespace framewise
