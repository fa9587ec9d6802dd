#include "reference/exports/gcsim.h"

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// `.ci/release go` holds the expected file to gofmt and to Go's compiler.
TEST(Gcsim, ACharactersCountsBecomeItsDeclarations) {
    const Kit kit = kit_of({{"N1 to later attack 1", "", 15},
                            {"N1 to later attack 2", "", 40},
                            {"N1 to later attack 3", "", 99},
                            {"N1 to hit 1", "", 11},
                            {"N1 to hit 2", "", 25},
                            {"N1 to hit 3", "", 52},
                            {"N1 to hit 4", "", 61},
                            {"N1-hitmark 1", "", 11},
                            {"N1-CA", "", 21},
                            {"N1-Walk", "", 30},
                            {"N2-D", "", 12},
                            {"N3-N1", "", 58},
                            {"N3-W", "", 55},
                            {"CA-hitmark 1", "", 22},
                            {"CA-hitmark 2", "", 24},
                            {"CA-Walk", "", 36},
                            {"CA-Tap-E", "", 35},
                            {"Tap-E-hitmark 1", "", 25},
                            {"Tap-E-Swap", "", 28},
                            {"Tap-E-Walk", "", 37},
                            {"Hold-E", "hitmark", 48},
                            {"Hold-E", "total", 70},
                            {"Q-Walk", "", 124},
                            {"Q-element", "", 56},
                            {"D", "", 20}});
    EXPECT_EQ(gcsim_source(kit, "Hu Tao"), read_bytes(source_file("tests/reference/gcsim_frames.go"), kMebibyte));
}

TEST(Gcsim, CountsThatDifferAreLeftOutAndNamesStayInComments) {
    const Kit kit =
        kit_of({{"Q-Swap", "", 100}, {"q to swap", "", 101}, {"J", "", 30}, {"x\nfunc main() {}\xFF", "", 1}});
    EXPECT_THAT(kit.remarks, Contains(HasSubstr("Q-Swap (100), q to swap (101)")));
    const std::string source = gcsim_source(kit, "func");
    EXPECT_THAT(source, testing::AllOf(HasSubstr("\npackage character\n"), HasSubstr("x func main() {}\uFFFD\n"),
                                       Not(HasSubstr("core/action")), Not(HasSubstr("burstFrames"))));
}

}  // namespace
}  // namespace framewise
