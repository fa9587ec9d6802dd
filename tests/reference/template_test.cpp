#include "reference/templates/template.h"

#include <gmock/gmock.h>

#include "reference/templates/escaping.h"
#include "reference/templates/template_files.h"

namespace framewise {
namespace {

TEST(Templates, TextIsEscapedForTheFilesLanguageAndIsNeverReadAsATemplate) {
    const View view{{"questions", std::vector<View>{View{{"text", "<b>{{text}}*"}}}}};
    EXPECT_EQ(render("pages/questions.md", view), "- &lt;b>{{text}}\\*\n");
    EXPECT_EQ(render("report/questions.html", view), "<ul>\n<li>&#60;b&#62;{{text}}*</li>\n</ul>\n");
    EXPECT_EQ(escape_for("a.ts")("\"\\\u2028"), R"(\"\\\u2028)");
    EXPECT_EQ(escape_for("a.cs")("a\nb\u2028c\\"), "a b c\\.");
    EXPECT_THROW((void)escape_for("a.lua"), std::logic_error);
}

TEST(Templates, AStreamedListReadsAsAHeldOneAndAnEmptyOneLeavesNoLine) {
    const std::vector<std::string> details{"a", "b"};
    const std::vector<View> items{View{{"text", "one"}, {"details", View::streamed(details)}},
                                  View{{"text", "two"}, {"details", std::vector<View>{}}},
                                  View{{"text", "three"}, {"details", View::streamed({})}}};
    for (const View& list : {View(items), View::streamed(items.size(), [&](size_t i) { return items[i]; })})
        EXPECT_EQ(render("pages/questions.md", {{"questions", list}}), "- one\n  - a\n  - b\n- two\n- three\n");
}

TEST(Templates, OnlyImportLinesBase64AndOurOwnScriptGoUnescaped) {
    std::vector<std::string> found;
    for (const auto& [name, text] : template_files()) {
        for (const char* opening : {"{{&", "{{{"}) {
            for (size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1))
                found.push_back(std::string(name) + " " + std::string(text.substr(at, text.find('}', at) - at)));
        }
    }
    EXPECT_THAT(found, testing::UnorderedElementsAre(
                           "exports/BodyTypeLocomotionMap.ts.mustache {{&.",
                           "exports/Locomotion.reference.ts.mustache {{&.", "report/panels.html.mustache {{&base64",
                           "report/report.html.mustache {{&script_hash", "report/report.html.mustache {{&script"));
}

}  // namespace
}  // namespace framewise
