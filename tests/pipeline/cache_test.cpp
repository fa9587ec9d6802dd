#include <gmock/gmock.h>

#include "pipeline/clips.h"
#include "tests/makers/unity_text.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;

class Cache : public testing::Test {
protected:
    [[nodiscard]] Path entry(const std::string& key) const {
        return scratch / "cache" / key.substr(0, 2) / key.substr(2);
    }

    /// Each clip's travel, or its error. `asked` counts the requests that went to a worker.
    std::vector<std::string> read(const std::vector<Path>& files, const std::function<void()>& on_request = {}) {
        std::vector<ClipJob> jobs;
        for (const Path& file : files) jobs.push_back({file, {}});
        std::vector<Task> tasks;
        for (const ClipJob& job : jobs) {
            Task& task = tasks.emplace_back(clip_task(job));
            task.request = [&, request = task.request] {
                ++asked;
                if (on_request) on_request();
                return request();
            };
        }
        std::vector<std::string> ends;
        run_tasks(tasks, {.jobs = 2, .cache = &cache}, "", [&](size_t, const Product& product) {
            ends.push_back(
                product.errors.empty()
                    ? number_text(
                          length(unpacked<ClipFile>(product.result).clips.at(0).position.back() - Vec3{0, 1, 0}), 1)
                    : product.errors[0].cause);
        });
        return ends;
    }

    Path clip(const std::string& name, double distance) {
        return scratch.write(name, unity_humanoid_clip("Run", distance, 1));
    }

    Scratch scratch;
    ResultCache cache{scratch / "cache", true};
    int asked = 0;
};

TEST_F(Cache, GivesBackWhatWasStoredUnderThatKeyAlone) {
    const std::string key = cache.key_for("a");
    const std::string bytes("1 2\n\0\xFF", 6);
    EXPECT_EQ(cache.result(key), std::nullopt);
    cache.store(key, bytes, "pictures");
    const ResultCache later(scratch / "cache", false);
    EXPECT_EQ(later.result(later.key_for("a")), bytes);
    EXPECT_EQ(later.attachment(key), "pictures");
    const std::string other = cache.key_for("b");
    write_atomically(entry(other), read_bytes(entry(key), kMebibyte));
    EXPECT_EQ(later.result(other), std::nullopt);
}

TEST_F(Cache, NeverGivesADamagedEntry) {
    const std::string key = cache.key_for("a");
    cache.store(key, "result", "pictures");
    const std::string whole = read_bytes(entry(key), kMebibyte);
    for (size_t at = 0; at < whole.size(); ++at) {
        write_atomically(entry(key), whole.substr(0, at), Durability::Cached);
        EXPECT_EQ(cache.result(key), std::nullopt) << at;
        write_atomically(entry(key), std::string(whole).replace(at, 1, "#"), Durability::Cached);
        EXPECT_EQ(cache.result(key).value_or("result"), "result") << at;
        EXPECT_EQ(cache.attachment(key).value_or("pictures"), "pictures") << at;
        EXPECT_FALSE(cache.result(key) && cache.attachment(key)) << at;
    }
}

TEST_F(Cache, WritesNothingIfReadOnlyAndOnlyRemarksIfItCannotWrite) {
    ResultCache(scratch / "cache", false).store(cache.key_for("a"), "result", "");
    EXPECT_FALSE(exists(scratch / "cache"));
    scratch.write("cache", "a file in the folder's place");
    cache.store(cache.key_for("a"), "result", "");
    ASSERT_TRUE(cache.trouble);
    EXPECT_THAT(cache.trouble->cause, testing::HasSubstr("the next run will measure again"));
}

TEST_F(Cache, HashesContentAndNotNamesOrTimes) {
    const Path file = scratch.write("a", "one");
    const std::string hash = cache.hash_of(file);
    EXPECT_EQ(cache.hash_of(scratch.write("b", "one")), hash);
    cache.remember_hashes();
    const auto time = last_write_time(file);
    last_write_time(scratch.write("a", "two"), time);
    EXPECT_NE(ResultCache(scratch / "cache", true).hash_of(file), hash);
}

TEST_F(Cache, CountsAGltfsBuffersAsItsContent) {
    const Path scene = scratch.write("scene.gltf", "{}");
    scratch.write("scene.bin", "one");
    const std::string hash = cache.hash_of_scene(scene);
    scratch.write("scene.bin", "two");
    EXPECT_NE(ResultCache(scratch / "cache", true).hash_of_scene(scene), hash);
}

TEST_F(Cache, SparesWorkersAllButWhatChangedOrFailedAndKeepsTheOrder) {
    const std::vector<Path> files{clip("a.anim", 1), scratch.write("b.anim", ""), clip("c \xFF.anim", 3)};
    EXPECT_THAT(read(files), ElementsAre("1", "the file is empty", "3"));
    EXPECT_EQ(std::exchange(asked, 0), 3);
    clip("a.anim", 2);
    EXPECT_THAT(read(files), ElementsAre("2", "the file is empty", "3"));
    EXPECT_EQ(asked, 2);
}

TEST_F(Cache, KeepsNoResultOfAFileThatChangedWhileItWasRead) {
    EXPECT_THAT(read({clip("a.anim", 1)}, [&] { clip("a.anim", 2); }), ElementsAre("2"));
    EXPECT_THAT(read({clip("a.anim", 1)}), ElementsAre("1"));
}

}  // namespace
}  // namespace framewise
