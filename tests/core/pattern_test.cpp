#include <gtest/gtest.h>

#include "core/platform.h"

namespace framewise {
namespace {

TEST(Patterns, MeanTheSameOnEverySystem) {
    for (const char* pattern :
         {"*", "take-*.mp4", "*a*e*4", "take-?2.mp4", "take-[0-3]2*", "take-[!a-z][]2].mp4", "t\\ake*"})
        EXPECT_TRUE(matches_pattern(pattern, "take-12.mp4")) << pattern;
    for (const char* pattern : {"", "take", "*.mp", "take-?.mp4", "take-[2-9]*", "take-[^1]*", "take-[12.mp4", "\\*"})
        EXPECT_FALSE(matches_pattern(pattern, "take-12.mp4")) << pattern;
    EXPECT_TRUE(matches_pattern("a[*", "a[1"));
    EXPECT_TRUE(matches_pattern("**", ""));
}

}  // namespace
}  // namespace framewise
