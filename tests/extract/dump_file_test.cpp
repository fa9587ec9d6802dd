#include "extract/dump/dump_file.h"

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace framewise {
namespace {

TEST(DumpFile, ARepeatedKeyIsOneFieldOrIsRefused) {
    const Scratch scratch;
    EXPECT_EQ(read_dump_leaves(scratch.write("a.json", R"({"a": 1, "a": 1})")).size(), 1);
    EXPECT_THAT(error_of([&] { (void)read_dump_leaves(scratch.write("a.json", R"({"a": 1, "a": 2})")); }),
                testing::HasSubstr("/a: a key appears twice"));
}

}  // namespace
}  // namespace framewise
