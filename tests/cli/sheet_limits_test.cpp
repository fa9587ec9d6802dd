#include <fmt/core.h>

#include "tests/support/sheet_fixture.h"

namespace framewise {
namespace {

using testing::HasSubstr;

struct Form {
    const char* name;
    const char* start;
    const char* row;
    const char* end;
};

/// Each is both a sheet and a table of attacks.
constexpr std::array kForms{
    Form{"a.csv", "name,startup,time,defense_halt\n", "m{},4,0,0\n", "last,4,0,0\n"},
    Form{"a.md", "|name|startup|time|defense_halt|\n|-|-|-|-|\n", "|m{}|4|0|0|\n", "|last|4|0|0|\n"},
    Form{"a.json", "[", R"({{"name":"m{}","startup":4,"time":0,"defense_halt":0}},)",
         R"({"name":"last","startup":4,"time":0,"defense_halt":0}])"}};

std::string text_of(const Form& form, size_t rows) {
    std::string text = form.start;
    for (size_t i = 1; i < rows; ++i) text += fmt::format(fmt::runtime(form.row), i);
    return text + form.end;
}

TEST_F(Sheets, OneRowPastTheLimitIsRefusedInEveryForm) {
    for (const Form& form : kForms) {
        EXPECT_THAT(refusal(text_of(form, 200'001), form.name), HasSubstr("limit of 200000 moves"));
        EXPECT_THAT(framewise({"predict", "--table", form.name}).err, HasSubstr("limit of 200000 attacks"));
    }
}

TEST_F(Sheets, AsManyRowsAsTheLimitAreReadInLittleMemory) {
    for (const Form& form : kForms) {
        scratch.write(form.name, text_of(form, 200'000));
        EXPECT_THAT(framewise({"sheet", form.name, "--move", "last"}).out, HasSubstr("last")) << last.err;
    }
    EXPECT_EQ(framewise({"diff", "a.csv", "a.json"}).status, 0);
#ifndef __SANITIZE_ADDRESS__
    EXPECT_LT(last.peak_megabytes, 400);
#endif
}

TEST_F(Sheets, TheLimitsOfJsonAndOfARowHold) {
    EXPECT_THAT(refusal(std::string(101, '[') + std::string(101, ']'), "a.json"), HasSubstr("limit of 100"));
    std::string keys = "{";
    for (int i = 0; i < 20'000; ++i) keys += fmt::format(R"("k{}":0,)", i);
    EXPECT_THAT(refusal(keys + R"("z":0})", "a.json"), HasSubstr("limit of 20000 keys"));
    EXPECT_THAT(refusal(R"([{"startup": 4, "hit": {"a": 1}, "startup": 5}])", "a.json"), HasSubstr("appears twice"));
    EXPECT_THAT(refusal("Move,Startup\nHook" + std::string(16'384, ',')), HasSubstr("limit of 16384 columns"));
}

}  // namespace
}  // namespace framewise
