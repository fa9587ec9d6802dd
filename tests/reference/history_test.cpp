#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "reference/exports/typescript.h"
#include "reference/history/history_file.h"
#include "reference/history/investigations.h"
#include "reference/history/open_questions.h"
#include "reference/templates/escaping.h"
#include "tests/makers/published_table.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

Reading run_speed(double value, Source source = Source::Clip, const std::string& hash = "1") {
    return {spec_of(Field::RunSpeed),
            "TallMale",
            Estimate::around(value, 0.01),
            {source, "framewise clips", {{"run.fbx", hash}}},
            "run"};
}

class Histories : public testing::Test {
protected:
    /// One run: reads the stored history, records the readings, and stores it again.
    Json run(const std::vector<Reading>& readings) {
        History history = read_history(scratch.write("investigations.json", json_text(stored)), warnings);
        const RankedTable ranked = build_table(profile, readings);
        record_investigations(history.investigations, investigate({readings, {}}, ranked.standings));
        record_open_questions(history.open_questions, find_open_questions(profile, ranked.table, {readings, {}}));
        stored = history_json(history);
        return stored["investigations"];
    }

    Scratch scratch;
    Profile profile = load_profile("", {});
    Json stored = Json::object();
    std::vector<Problem> warnings;
};

TEST_F(Histories, ARerunAddsNothingAndAChangedReadingSupersedes) {
    const Json first = run({run_speed(5)});
    ASSERT_EQ(first.size(), 1);
    EXPECT_EQ(run({run_speed(5)}), first);
    run({run_speed(6)});
    const Json entries = run({run_speed(5)});
    ASSERT_EQ(entries.size(), 3);
    EXPECT_EQ(entries[0]["result"], first[0]["result"]);
    for (const size_t i : {0U, 1U}) {
        EXPECT_EQ(entries[i]["outcome"], "Superseded");
        EXPECT_EQ(entries[i]["supersededBy"], entries[i + 1]["id"]);
    }
    EXPECT_EQ(entries[2]["outcome"], "Adopted");
}

TEST_F(Histories, TheSameReadingFromAResavedFileOnlyUpdatesItsHash) {
    run({run_speed(5)});
    const Json entries = run({run_speed(5, Source::Clip, "2")});
    ASSERT_EQ(entries.size(), 1);
    EXPECT_EQ(entries[0]["inputs"][0]["sha256"], "2");
}

TEST_F(Histories, AFigureThatABetterSourceContradictsIsRejected) {
    run({run_speed(7, Source::Published)});
    const Json entries = run({run_speed(7, Source::Published), run_speed(5)});
    EXPECT_EQ(entries[0]["outcome"], "Superseded");
    EXPECT_EQ(entries[1]["outcome"], "Adopted");
    EXPECT_EQ(entries[2]["outcome"], "Rejected");
}

TEST_F(Histories, AWithdrawnSourceReopensItsQuestion) {
    run({run_speed(5)});
    EXPECT_THAT(stored["openQuestions"].dump(), testing::Not(HasSubstr("TallMale runSpeed")));
    EXPECT_EQ(run({})[0]["outcome"], "Superseded");
    EXPECT_THAT(stored["openQuestions"].dump(), HasSubstr("TallMale runSpeed"));
}

TEST_F(Histories, WhatAUserWroteSurvives) {
    const Json own =
        Json::parse(R"({"result": "No.", "outcome": "deadend", "id": "locomotion/TallMale/clip#1", "author": "me"})");
    stored = {{"note", "mine"}, {"investigations", Json::array({own})}, {"openQuestions", {"Is it windy?"}}};
    run({run_speed(5)});
    stored["investigations"][1]["note"] = "checked";
    stored["openQuestions"][1]["note"] = "next week";
    const Json entries = run({run_speed(6)});
    EXPECT_EQ(entries[0].dump(), own.dump());
    EXPECT_EQ(entries[1]["id"], "locomotion/TallMale/clip#2");
    EXPECT_EQ(entries[1]["note"], "checked");
    EXPECT_EQ(stored["note"], "mine");
    EXPECT_EQ(stored["openQuestions"][0], "Is it windy?");
    EXPECT_EQ(stored["openQuestions"][1]["note"], "next week");
    EXPECT_THAT(warnings.at(0).cause, HasSubstr("author"));
}

TEST(RecordingsOwed, EveryFieldHasAScript) {
    for (const char* name : {"genshin", "basic"}) {
        const Profile profile = load_profile(name, {});
        ASSERT_FALSE(profile.fields.empty());
        for (const FieldSpec& field : profile.fields)
            EXPECT_TRUE(profile.find_action(field.action)->recording) << field.name;
    }
}

TEST(Exports, UserTextStaysText) {
    EXPECT_EQ(markdown_text("# <b>|[x](y)\n_a_ Run_N"), R"(\# &lt;b>\|\[x\](y) \_a\_ Run_N)");
    EXPECT_TRUE(is_import_line("import type { A, B as C } from '@/a b';"));
    for (const char* line : {"import a from 'b'; run('c')", "import a from 'b'\nrun()", "run(); import a from 'b'",
                             "import(a) from 'b'"}) {
        EXPECT_FALSE(is_import_line(line)) << line;
    }
}

}  // namespace
}  // namespace framewise
