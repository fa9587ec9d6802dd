// What a project does with the files that lie round its clips.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/makers/sample_clips.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

class ClipProject : public testing::Test {
protected:
    ClipProject() {
        scratch.write("anims/Run.fbx", fbx_text(walker({{"Take 001", 1, {0, 0, 4}}})));
        scratch.write(
            "framewise.json",
            R"({"profile": "basic", "clips": "anims", "assign": [{"file": "anims/Run.fbx", "action": "run"}]})");
    }
    Finished framewise(const std::vector<std::string>& words) { return run_framewise(words, scratch.folder()); }
    Json run_speed() { return framewise({"run", "--json"}).json()["table"]["bodies"]["Player"]["runSpeed"]["value"]; }

    Scratch scratch;
};

TEST_F(ClipProject, AChangedMetaIsNotHiddenByTheCache) {
    EXPECT_EQ(run_speed(), 4);
    scratch.write("anims/Run.fbx.meta",
                  "fileFormatVersion: 2\nModelImporter:\n  meshes:\n    globalScale: 0.5\n    useFileScale: 1\n"
                  "  animationType: 2\n");
    EXPECT_EQ(run_speed(), 2);
}

TEST_F(ClipProject, ClipsNamesALinkThatLeadsNowhere) {
    std::filesystem::create_directory_symlink("unplugged", scratch / "anims/more");
    const Finished finished = framewise({"clips", "anims"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr("warning: anims/more: this link to unplugged"));
}

TEST_F(ClipProject, StoredProfilesAssignmentsAndRecordsStillOpen) {
    std::filesystem::remove(scratch / "framewise.json");
    std::filesystem::copy(source_file("tests/fixtures/format-1-profiles"), scratch.folder(),
                          std::filesystem::copy_options::recursive);
    const std::string lock = scratch.read("locomotion.lock.json");
    const Finished frozen = framewise({"run", "--frozen"});
    EXPECT_EQ(frozen.status, 0) << frozen.err;
    EXPECT_EQ(Json::parse(lock).at("bodies").at("Hero").at("rollDistance").at("value"), 3.6);

    for (const char* file : {"adapter.mjs", "controller.mjs"})
        std::filesystem::copy(source_file("samples/platformer") / file, scratch.folder());
    EXPECT_THAT(framewise({"check", "--table", "record.json", "--engine", "node adapter.mjs {trials} {traces}"}).out,
                HasSubstr("19 pass, 0 fail"));
}

}  // namespace
}  // namespace framewise
