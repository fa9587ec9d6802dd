#include "core/encoding.h"

#include <gmock/gmock.h>

#include "core/text.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string sheet_of(const std::vector<std::string>& names) {
    return "Move,Startup\n" + join(names, ",4~5\n") + ",4~5\n";
}

std::string saved_as(const std::string& encoding, const std::string& text) {
    const Scratch scratch;
    const Finished finished = run_program({"iconv", "-f", "UTF-8", "-t", encoding, scratch.write("a", text).string()});
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
}

struct Script {
    const char* label;  ///< As people write it.
    const char* code_page;
    const char* names;
};

constexpr std::array kScripts{
    Script{"gbk", "CP936", "普通攻击 重击 元素战技 元素爆发 下落攻击 投技 跳跃 前冲 必杀技 中P"},
    Script{"Shift-JIS", "CP932", "キック パンチ 投げ ジャンプ 足払い 通常攻撃 必殺技 前ステップ"},
    Script{"big5", "CP950", "下段 普通攻擊 重擊 元素戰技 元素爆發 下落攻擊 投技 跳躍"},
    Script{"euc-kr", "CP949", "하단 중단 상단 잡기 점프 기본공격 필살기 오른발"},
    Script{"windows-1251", "CP1251", "Удар Подсечка Апперкот Бросок Прыжок Захват"}};

TEST(Encoding, AWholeSheetIsDetectedAndTheGuessIsNamed) {
    for (const Script& script : kScripts) {
        const std::string text = sheet_of(split(script.names, " "));
        std::vector<std::string> warnings;
        EXPECT_EQ(decode_table(saved_as(script.code_page, text), "", "a.csv", warnings), text);
        EXPECT_THAT(warnings, ElementsAre(HasSubstr("--encoding"))) << script.label;
        EXPECT_EQ(decode_text(saved_as(script.code_page, text)), text);
    }
}

TEST(Encoding, OneNameIsReadRightOrRefusedAndAlwaysReadWhenItsEncodingIsGiven) {
    for (const Script& script : kScripts) {
        for (const std::string& name : split(script.names, " ")) {
            const std::string bytes = saved_as(script.code_page, sheet_of({name}));
            std::vector<std::string> warnings;
            EXPECT_EQ(decode_table(bytes, script.label, "a.csv", warnings), sheet_of({name}));
            std::string text;
            const std::string fault = error_of([&] { text = decode_table(bytes, "", "a.csv", warnings); });
            EXPECT_TRUE(text == sheet_of({name}) || fault.find("--encoding") != std::string::npos) << name << text;
        }
    }
}

TEST(Encoding, WesternTextAndUnicodeNeedNoFlag) {
    for (const char* name : {"Coup sauté", "Größe", "Ação", "Puñetazo", "“Jab” 5–7 ±0 8×4", "Ryu’s", "ÉPÉE"}) {
        for (const char* encoding : {"CP1252", "UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE", "UTF-32"}) {
            std::vector<std::string> warnings;
            EXPECT_EQ(decode_table(saved_as(encoding, sheet_of({name})), "", "a.csv", warnings), sheet_of({name}));
            EXPECT_EQ(warnings.size(), size_t{encoding[0] == 'C'}) << name << encoding;
        }
    }
}

TEST(Encoding, AWrongNameOrABadByteIsRefusedAndAMarkOutranksTheFlag) {
    std::vector<std::string> warnings;
    const auto fault_in = [&](const std::string& bytes, const char* encoding) {
        return error_of([&] { (void)decode_table(bytes, encoding, "a.csv", warnings); });
    };
    EXPECT_THAT(fault_in("a", "klingon"), HasSubstr("unknown encoding \"klingon\""));
    EXPECT_THAT(fault_in("a\n\xE9,\n", "utf-8"), HasSubstr("line 2"));
    EXPECT_EQ(decode_table("\xEF\xBB\xBFé", "gbk", "a.csv", warnings), "é");
}

TEST(Encoding, TheHeadOfAFileMayEndAnywhereAndLinesEndInAnyWay) {
    using namespace std::string_literals;
    EXPECT_EQ(decode_text("\xFF\xFE{\0x"s), "{\uFFFD");
    EXPECT_THAT(decode_text("<COLLADA \xE8\xBD"), testing::StartsWith("<COLLADA "));
    EXPECT_EQ(decode_text("a\r\"b\nc\"\rd\r\r\ne\r"), "a\n\"b\nc\"\nd\ne\n");
}

}  // namespace
}  // namespace framewise
