#include <gmock/gmock.h>
#include <opencv2/core.hpp>

#include "extract/video/video_reader.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kPattern = "testsrc2=s=160x96:r=60:d=1";

class Video : public testing::Test {
protected:
    Path make(const std::string& name, const std::string& options, const std::string& pattern = kPattern) {
        run_ffmpeg("-f lavfi", pattern, options, scratch / name);
        return scratch / name;
    }

    /// Frame for frame, the same pictures as ffmpeg gives. Returns their times.
    std::vector<double> expect_ffmpegs_frames(const Path& file, double tolerance = 0.01) {
        VideoReader reader(file);
        const cv::Size size = reader.size();
        run_ffmpeg("", file,
                   "-fps_mode passthrough -f rawvideo -pix_fmt yuv420p -s " + std::to_string(size.width) + "x" +
                       std::to_string(size.height),
                   scratch / "raw");
        std::string raw = scratch.read("raw");
        const size_t frame_bytes = static_cast<size_t>(size.area()) * 3 / 2;
        EXPECT_FALSE(raw.empty()) << file;
        for (size_t at = 0; at < raw.size() && reader.next(); at += frame_bytes) {
            const double difference =
                cv::norm(reader.picture(size).y, cv::Mat(size, CV_8U, &raw[at]), cv::NORM_L1) / size.area();
            EXPECT_LE(difference, tolerance) << file << " frame " << reader.index();
        }
        const std::vector<double> times = reader.times().seconds;
        EXPECT_EQ(times.size(), raw.size() / frame_bytes) << file;
        EXPECT_FALSE(reader.next()) << file;
        EXPECT_THAT(reader.warnings(), ElementsAre()) << file;
        return times;
    }

    Scratch scratch;
};

TEST_F(Video, NumbersFramesAsFfmpegDoesInEveryCodec) {
    for (const auto& [name, options] : {std::pair{"b-frames.mp4", "-bf 3"},
                                        {"late.mkv", "-output_ts_offset 5"},
                                        {"late.ts", ""},
                                        {"b-frames.avi", "-c:v libx264 -bf 2"},
                                        {"mpeg4.avi", "-c:v mpeg4 -bf 2"},
                                        {"mpeg2.mpg", "-c:v mpeg2video -bf 2"},
                                        {"hevc.ts", "-c:v libx265 -x265-params log-level=none"},
                                        {"a.apng", ""},
                                        {"a.flv", "-c:v libx264"},
                                        {"hevc.mp4", "-c:v libx265 -x265-params log-level=none -pix_fmt yuv420p10le"},
                                        {"vp9.webm", "-deadline realtime"},
                                        {"av1.mkv", "-c:v libaom-av1 -usage realtime -cpu-used 8"}}) {
        const std::vector<double> times = expect_ffmpegs_frames(make(name, options), 0.5);
        ASSERT_EQ(times.size(), 60) << name;
        for (size_t i = 0; i < times.size(); ++i) EXPECT_NEAR(times[i], static_cast<double>(i) / 60, 0.0011) << name;
    }
    EXPECT_NEAR(expect_ffmpegs_frames(make("a.gif", "-r 25"), 0.5).at(10), 0.4, 1e-6);
}

TEST_F(Video, AnEditListHidesTheFramesBeforeIt) {
    run_ffmpeg("-ss 0.25", make("whole.mp4", "-bf 3"), "-c copy", scratch / "cut.mp4");
    const std::vector<double> times = expect_ffmpegs_frames(scratch / "cut.mp4");
    ASSERT_EQ(times.size(), 45);
    EXPECT_EQ(times.front(), 0);
}

TEST_F(Video, TimesComeFromTimestampsAndNotTheRate) {
    const std::vector<double> times =
        expect_ffmpegs_frames(make("vfr.mkv", "-vf select=not(between(n\\,10\\,12)) -fps_mode passthrough"));
    EXPECT_NEAR(times.at(10), 13.0 / 60, 0.001);
}

TEST_F(Video, IsShownTurnedAndWithSquarePixels) {
    const Path upright = make("a.mp4", "");
    for (const std::string angle : {"90", "180", "270"}) {
        try {
            run_ffmpeg("-display_rotation " + angle, upright, "-c copy", scratch / "turned.mp4");
        } catch (const std::runtime_error&) {
            run_ffmpeg("", upright, "-c copy -metadata:s:v rotate=" + angle,
                       scratch / "turned.mp4");  // Before FFmpeg 6.
        }
        EXPECT_EQ(VideoReader(scratch / "turned.mp4").size(), angle == "180" ? cv::Size(160, 96) : cv::Size(96, 160));
        expect_ffmpegs_frames(scratch / "turned.mp4");
    }
    EXPECT_EQ(VideoReader(make("wide.mp4", "-vf setsar=2")).size(), cv::Size(320, 96));
}

TEST_F(Video, SeekingLandsOnTheFrameThatReadingDoes) {
    const Path file = make("long.mp4", "-bf 3 -g 50", "testsrc2=s=64x48:r=30:d=20");
    VideoReader read(file);
    while (read.index() < 517) ASSERT_TRUE(read.next());
    VideoReader sought(file);
    sought.go_to(517, VideoReader::listed_times(file));
    EXPECT_EQ(cv::norm(sought.picture({64, 48}).y, read.picture({64, 48}).y), 0);
    EXPECT_TRUE(sought.next());
    EXPECT_EQ(sought.index(), 518);
}

TEST_F(Video, ARecordingCutOffByACrashIsReadAsFarAsItGoes) {
    for (const auto& [name, options] : {std::pair{"a.mkv", ""},
                                        {"live.mkv", "-live 1"},
                                        {"a.flv", "-c:v libx264"},
                                        {"fragments.mp4", "-g 10 -movflags frag_keyframe+empty_moov"}}) {
        make(name, options);
        const std::string whole = scratch.read(name);
        VideoReader reader(scratch.write(name, whole.substr(0, whole.size() * 6 / 10)));
        while (reader.next()) {
        }
        EXPECT_GT(reader.index(), 15) << name;
        EXPECT_THAT(reader.warnings(), testing::Contains(HasSubstr("cut short"))) << name;
    }
}

TEST_F(Video, RefusesWhatIsNoVideoOrNamesOtherFiles) {
    const auto fault_in = [&](const std::string& name, const std::string& content) {
        return error_of([&] { VideoReader(scratch.write(name, content)).next(); });
    };
    make("a.mp4", "");
    EXPECT_THAT(fault_in("cut.mp4", scratch.read("a.mp4").substr(0, 3000)), HasSubstr("its index is missing"));
    EXPECT_THAT(fault_in("empty.mp4", ""), HasSubstr("empty"));
    EXPECT_THAT(fault_in("a.webp", "RIFF....WEBPVP8X"), HasSubstr("WebP is not read"));
    EXPECT_THAT(fault_in("text.mp4", "hello"), HasSubstr("not a video"));
    EXPECT_THAT(fault_in("list.mp4", "ffconcat version 1.0\nfile a.mp4\n"), HasSubstr("not a video"));
}

}  // namespace
}  // namespace framewise
