#include "extract/table/attack_table.h"

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

std::vector<Attack> read(const std::string& name, const std::string& content) {
    const Scratch scratch;
    return read_attack_table(scratch.write(name, content));
}

TEST(AttackTable, ReadsTheSameAttackHoweverItIsSaved) {
    for (const auto& [name, content] : {
             std::pair{"a.json",
                       R"({"kay": [{"name": "N1, fast", "time": 0.03, "defense_halt": true, "deployable": false}]})"},
             {"a.json", R"([{"character": "kay", "name": "N1, fast", "hitHaltTime": "0.03", "canBeDefenseHalt": 1}])"},
             {"a.csv", "character,name,time,defense_halt\nkay,\"N1, fast\",0.03,true\n"},
             {"a.csv",
              "\xEF\xBB\xBFHitlag;;\r\n\r\nCharacter;Name;Hit Halt Time (s);Defense Halt;Remark\r\nkay;N1, "
              "fast;0,03;TRUE\r\n;;;\r\n"},
             {"a.csv", "```\ncharacter,name,time,defense_halt\n,,(s),-\nkay,\"N1, fast\",０．０３,true\n```\n"},
             {"a.tsv", "NAME\tHALT\tcanBeDefenseHalt\tcharacter\nN1, fast\t 0.03 \tyes\tkay\nTotal\t0.03"},
         }) {
        const std::vector<Attack> attacks = read(name, content);
        ASSERT_EQ(attacks.size(), 1) << content;
        EXPECT_EQ(attacks[0].character, "kay");
        EXPECT_EQ(attacks[0].name, "N1, fast");
        EXPECT_EQ(attacks[0].halt_seconds, 0.03);
        EXPECT_TRUE(attacks[0].defense_halt);
    }
}

TEST(AttackTable, ReadsEachTableUnderItsOwnHeadingAndFillsMergedCells) {
    const Scratch scratch;
    for (const char* content :
         {"character,name,hit,time,defense_halt,\nkay,#1,1,0.03,true,\n,N2,2,0.06,false,slow\n\n"
          "defense_halt,time,name,character\ntrue,0.09,N1,lu\n",
          "|character|name|hit|time|defense_halt|\n|-|-|-|-|-|\n|kay|#1|1|0.03|true|\n||**N2**|2|0.06|false|\n\n"
          "|defense_halt|time|name|character|\n|-|-|-|-|\n|true|0.09|N1|lu|\n"}) {
        std::vector<std::string> warnings;
        std::vector<std::string> found;
        for (const Attack& attack : read_attack_table(scratch.write("a.txt", content), "", warnings))
            found.push_back(join({attack.character, attack.name, number_text(attack.halt_seconds, 2)}, " "));
        EXPECT_THAT(found, testing::ElementsAre("kay #1 0.03", "kay N2 0.06", "lu N1 0.09"));
        EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("merged cells"), HasSubstr("not used: hit")));
    }
}

TEST(AttackTable, RefusesJsonThatGivesTwoValues) {
    EXPECT_THAT(error_of([] { read("a.json", R"([{"time": 0.03, "time": 0.06, "defense_halt": true}])"); }),
                HasSubstr("appears twice"));
    EXPECT_THAT(error_of([] { read("a.json", R"({"kay": [{"time": [1, 5], "defense_halt": true}]})"); }),
                HasSubstr("/kay/0: hitHaltTime: expected one value"));
}

TEST(AttackTable, NamesTheRowAndTheCause) {
    const auto fault_in = [](const std::string& content) { return error_of([&] { read("a.csv", content); }); };
    const std::string heading = "name,time,defense_halt\n";
    EXPECT_THAT(fault_in(heading + "N1,0.03,true\n\nN2,soon,true"), HasSubstr("row 4: hitHaltTime: expected a number"));
    EXPECT_THAT(fault_in(heading + "N1,0,03,true"), HasSubstr("row 2 has more cells"));
    EXPECT_THAT(fault_in(heading + "N1,30,true"), HasSubstr("outside 0 to 10"));
    EXPECT_THAT(fault_in(heading + "N1,0.03,maybe"), HasSubstr("true or false"));
    EXPECT_THAT(fault_in(heading + "\"N1,0.03,true"), HasSubstr("never closed"));
    EXPECT_THAT(fault_in("name,time,dh\nN1,0.03,true"), HasSubstr("canBeDefenseHalt"));
    EXPECT_THAT(fault_in(heading + "N1,0.03,true\nname,time\nN2,0.03"), HasSubstr("row 4 has no canBeDefenseHalt"));
    EXPECT_THAT(fault_in("a,b\n1,2"), HasSubstr("not a table of attacks"));
}

}  // namespace
}  // namespace framewise
