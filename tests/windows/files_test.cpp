#include <fstream>

#include <gmock/gmock.h>

#include "core/platform/windows/win32.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

TEST(WindowsFiles, OneThatAnotherProgramHoldsIsKeptAndNamed) {
    const Scratch scratch;
    const Path file = scratch.write("表 1.csv", "old");
    {
        const std::ifstream held(file);
        EXPECT_THAT(error_of([&] { write_atomically(file, "new"); }),
                    testing::HasSubstr("表 1.csv: cannot be written: it is read-only, or open in another program"));
    }
    EXPECT_EQ(scratch.read("表 1.csv"), "old");
    write_atomically(file, "new");
    EXPECT_EQ(scratch.read("表 1.csv"), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}), 1);
}

TEST(WindowsFiles, AreNamedInUtf8) {
    EXPECT_EQ(Path("é 刻 😀!").native(), L"é 刻 😀!");
    EXPECT_EQ(Path(L"é 刻 😀").string(), "é 刻 😀");
    EXPECT_EQ(Path("a\xFF\xE5z\xE5").native(), L"a\uFFFD\uFFFDz\uFFFD");
}

TEST(WindowsFiles, ThatAreMarkedHiddenAreLeftOut) {
    const Scratch scratch;
    const Path shown = scratch.write("a.mp4", "x");
    SetFileAttributesW(scratch.write("$RECYCLE.BIN/b.mp4", "x").parent_path().c_str(), FILE_ATTRIBUTE_HIDDEN);
    EXPECT_THAT(find_files(scratch.folder(), {".mp4"}), testing::ElementsAre(shown));
}

TEST(WindowsFiles, OnANetworkShareAreToldWithEitherSlash) {
    for (const char* path : {R"(\\server\share\a.mp4)", "//server/share/a.mp4"})
        EXPECT_TRUE(is_a_network_path(path)) << path;
    for (const char* word : {R"(C:\takes)", "/takes", ".", "", "aux", "--json"})
        EXPECT_FALSE(is_a_network_path(word)) << word;
}

TEST(WindowsFiles, OnAnotherDriveKeepTheirLetter) {
    EXPECT_EQ(relative_text(R"(D:\takes\a.mp4)", R"(C:\game)"), "D:/takes/a.mp4");
    EXPECT_EQ(relative_text(R"(C:\game\takes\a.mp4)", "C:/game/out"), "../takes/a.mp4");
    EXPECT_EQ(path_from(R"(C:\game\framewise.json)", R"(D:\takes)"), Path("D:/takes"));
}

}  // namespace
}  // namespace framewise
