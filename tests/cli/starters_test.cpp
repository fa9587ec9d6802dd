#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

class Starters : public testing::Test {
protected:
    Finished init(const std::string& engine) { return run_framewise({"init", "--engine", engine}, scratch.folder()); }

    void expect_a_copy(const std::string& copy, const std::string& original) {
        EXPECT_TRUE(scratch.read(copy) == read_bytes(source_file(original), kMebibyte)) << copy;
    }

    Scratch scratch;
};

TEST_F(Starters, EachEnginesAdapterGoesWhereItsProjectKeepsOne) {
    scratch.write("project.godot", "[application]");
    const Finished godot = init("Godot");
    EXPECT_EQ(godot.err, "");
    EXPECT_THAT(godot.out, testing::ContainsRegex("framewise check --engine \"godot.*traces"));
    const Path add_on = source_file("adapters/godot");
    const std::vector<Path> scripts = find_files(add_on / "addons", {".gd"});
    EXPECT_FALSE(scripts.empty());
    for (const Path& file : scripts) expect_a_copy(relative_text(file, add_on), relative_text(file, source_file("")));

    EXPECT_THAT(init("unity").err, HasSubstr("it has no Assets"));
    expect_a_copy("Assets/Framewise/Framewise.cs", "adapters/csharp/Framewise.cs");
    EXPECT_FALSE(find_files(scratch / "Assets/Framewise/Editor", {".cs"}).empty());

    const Json typescript = run_framewise({"init", "--engine", "typescript", "--json"}, scratch.folder()).json();
    EXPECT_EQ(typescript["copied"], Json({"framewise.ts"}));
    expect_a_copy("framewise.ts", "adapters/framewise.ts");
    EXPECT_FALSE(std::filesystem::exists(scratch / "framewise.json"));
    EXPECT_EQ(init("unreal").status, 2);
}

TEST_F(Starters, AnEditedCopyIsKeptAndNothingIsWritten) {
    EXPECT_EQ(init("unity").status, 0);
    EXPECT_EQ(init("unity").status, 0);
    const Path edited = find_files(scratch / "Assets/Framewise/Editor", {".cs"}).at(0);
    write_atomically(edited, "mine");
    std::filesystem::remove(scratch / "Assets/Framewise/Framewise.cs");
    EXPECT_THAT(init("unity").err, HasSubstr(edited.filename().string() + ": it exists already"));
    EXPECT_EQ(read_head(edited, 99), "mine");
    EXPECT_FALSE(std::filesystem::exists(scratch / "Assets/Framewise/Framewise.cs"));
}

TEST_F(Starters, ACopiedCommandHasItsSamples) {
    std::filesystem::copy_file(FRAMEWISE_BINARY, scratch / "framewise");
    EXPECT_EQ(run_program({"./framewise", "init", "--sample", "a"}, scratch.folder()).status, 0);
    EXPECT_EQ(sha256_of_file(scratch / "a/takes/jump.mp4"), sha256_of_file(source_file("recordings/takes/jump.mp4")));
    EXPECT_EQ(run_program({"./framewise", "init", "--platformer", "b"}, scratch.folder()).status, 0);
    expect_a_copy("b/anims/Roll.bvh", "samples/platformer/anims/Roll.bvh");
}

}  // namespace
}  // namespace framewise
