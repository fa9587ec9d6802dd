#include <array>

#include <fmt/core.h>
#include <gtest/gtest.h>
#ifndef _WIN32  // RapidCheck is not built for Windows.
#include <rapidcheck/gtest.h>
#endif

#include "core/text.h"
#include "tests/fuzz/notation_laws.h"

namespace framewise {
namespace {

/// One way of writing terms down.
std::string written(const std::vector<Term>& terms) {
    std::string text;
    for (const Term& term : terms) {
        text += std::array{"", ",", "/", "+", "x", "("}.at(static_cast<size_t>(term.joint));
        if (term.value) text += number_text(*term.value, 3);
        if (term.to) text += "~" + number_text(*term.to, 3);
        text += fmt::format("{}{}{}{}", term.words, term.is_open ? "..." : "", term.is_unsure ? "?" : "",
                            term.joint == Joint::Aside ? ")" : "");
    }
    return text;
}

TEST(Notation, OneNumberIsReadHoweverItIsWritten) {
    for (const auto& [text, number] : std::initializer_list<std::pair<const char*, int>>{{"4", 4},
                                                                                         {" +4 ", 4},
                                                                                         {"'+4", 4},
                                                                                         {"−4", -4},
                                                                                         {"–4", -4},
                                                                                         {"4f", 4},
                                                                                         {"4 frames", 4},
                                                                                         {"i10", 10},
                                                                                         {"r19", 19},
                                                                                         {"4.0", 4},
                                                                                         {"1.2E+01", 12},
                                                                                         {"－１２", -12},
                                                                                         {"4,00", 4},
                                                                                         {"±0", 0},
                                                                                         {"+0", 0},
                                                                                         {"Even", 0}})
        EXPECT_EQ(read_notation(text).number, number) << text;
}

TEST(Notation, AnythingElseKeepsItsStructureAndIsNoNumber) {
    for (const auto& [text, structure] :
         std::initializer_list<std::pair<const char*, const char*>>{{"5(5)3", "5(5),3"},
                                                                    {"2*3", "2,3"},
                                                                    {"1,3", "1,3"},
                                                                    {"21+12", "21+12"},
                                                                    {"16 land", "16land"},
                                                                    {"KD +40", "40KD"},
                                                                    {"20~[28]", "20~28"},
                                                                    {"UL+10", "10UL"},
                                                                    {"i15~16, i18", "15~16,18"},
                                                                    {"+15a (+6)", "15a(6)"},
                                                                    {"+17a(+10", "17a(10)"},
                                                                    {"20?", "20?"},
                                                                    {"6—9(10—25)", "6~9(10~25)"},
                                                                    {"-7c~+8c", "-7~8c c"},
                                                                    {"-15/-16", "-15/-16"},
                                                                    {"8x4", "8x4"},
                                                                    {"3...", "3..."},
                                                                    {"i18, ", "18..."},
                                                                    {",i23", ",23"},
                                                                    {"~20", "20?"},
                                                                    {"- 4", "4?"},
                                                                    {"4.5", "4.5"},
                                                                    {"(4)", "(4)"},
                                                                    {"6±0", "6+0"},
                                                                    {"--", ""},
                                                                    {"N/A", ""},
                                                                    {"12345678", ""}}) {
        const SheetCell cell = read_notation(text);
        EXPECT_EQ(written(cell.terms), structure) << text;
        EXPECT_EQ(cell.text, trim(text));
        EXPECT_FALSE(cell.number) << text;
    }
}

#ifndef _WIN32
RC_GTEST_PROP(Notation, TermsComeBackAsTheyWereWritten, ()) {
    std::vector<Term> terms(*rc::gen::inRange<size_t>(1, 6));
    for (Term& term : terms) {
        if (&term != terms.data()) term.joint = *rc::gen::element(Joint::Then, Joint::Or, Joint::Aside);
        term.value = *rc::gen::inRange(1, 100) * *rc::gen::element(1, -1);
        if (*rc::gen::arbitrary<bool>()) term.to = *rc::gen::inRange(-99, 100);
        term.words = *rc::gen::element<std::string>("", "", "a", "land");
        term.is_unsure = *rc::gen::element(false, false, true);
    }
    const SheetCell cell = read_notation(written(terms));
    RC_ASSERT(written(cell.terms) == written(terms));
    RC_ASSERT(cell.number.has_value() == (terms == std::vector{Term{Joint::First, terms[0].value}}));
}

RC_GTEST_PROP(Notation, AnyMixOfItsMarksKeepsItsLaws, ()) {
    const auto piece = rc::gen::element<std::string>("1", "20", "0", "-", "+", "~", "—", "(", ")", "[", ",", "*", "/",
                                                     "?", " ", ".", "x", "i", "KD", "'");
    RC_ASSERT(keeps_the_laws_of_notation(join(*rc::gen::container<std::vector<std::string>>(piece), "")));
}
#endif

}  // namespace
}  // namespace framewise
