// Captures that are odd but ordinary: each is read right, or a warning names what is odd.
#include <bitset>

#include <gmock/gmock.h>
#include <opencv2/core.hpp>

#include "extract/recording_pass.h"
#include "extract/video/frame_store.h"
#include "extract/video/video_reader.h"
#include "extract/video/video_writer.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// 60 flat frames, each of which shows its own number as its brightness.
constexpr const char* kNumbered = "nullsrc=s=96x64:r=60:d=1,geq=30+3*N:128:128";

int number_shown(VideoReader& reader) {
    return cvRound((cv::mean(reader.picture({48, 32}).y)[0] - 30) / 3);
}

std::vector<int> numbers(int first, int after, int step = 1) {
    std::vector<int> all;
    for (int number = first; number < after; number += step) all.push_back(number);
    return all;
}

struct Seen {
    std::vector<int> numbers;
    std::vector<double> seconds;
    std::vector<std::string> warnings;
};

Seen read_all(const Path& file) {
    VideoReader reader(file);
    std::vector<int> shown;
    while (reader.next()) shown.push_back(number_shown(reader));
    return {shown, reader.times().seconds, reader.warnings()};
}

class Capture : public testing::Test {
protected:
    Path make(const std::string& name, const std::string& options, const std::string& pattern = kNumbered) {
        run_ffmpeg("-f lavfi", pattern, options, scratch / name);
        return scratch / name;
    }

    /// One stream whose second half is encoded with those filters.
    Path changed_at_30(const std::string& filters) {
        make("a.ts", "-c:v libx264 -qp 1 -bf 0 -vf trim=end_frame=30");
        make("b.ts", "-c:v libx264 -qp 1 -bf 0 -fps_mode passthrough -vf trim=start_frame=30," + filters);
        return scratch.write("both.ts", scratch.read("a.ts") + scratch.read("b.ts"));
    }

    /// A GIF whose delays, in hundredths of a second, go round that list.
    Path gif_with_delays(const std::vector<char>& delays) {
        make("a.gif", "-r 25");
        std::string bytes = scratch.read("a.gif");
        const std::string control = "\x21\xF9\x04";
        for (size_t at = bytes.find(control), i = 0; at != std::string::npos; at = bytes.find(control, at + 1), ++i)
            bytes[at + 4] = delays[i % delays.size()];
        return scratch.write("a.gif", bytes);
    }

    Scratch scratch;
};

TEST_F(Capture, AGifsShortDelaysAreTakenAsWritten) {
    const Seen sixty = read_all(gif_with_delays({2, 1, 2}));
    EXPECT_NEAR(sixty.seconds.at(20), 20.0 / 60, 0.001);
    EXPECT_THAT(sixty.warnings, IsEmpty());
    const Seen hundred = read_all(gif_with_delays({1}));
    EXPECT_NEAR(hundred.seconds.at(20), 0.2, 1e-6);
    EXPECT_THAT(hundred.warnings, ElementsAre(HasSubstr("rounded from 60 fps")));
    EXPECT_THAT(read_all(gif_with_delays({3})).warnings, ElementsAre(HasSubstr("rounded from 30 fps")));
}

TEST_F(Capture, ADelayOfZeroIsNamed) {
    const Seen none = read_all(gif_with_delays({0}));
    EXPECT_NEAR(none.seconds.at(20), 2, 1e-6);
    EXPECT_THAT(none.warnings, Contains(HasSubstr("delay of 0")));
    const Seen fast = read_all(gif_with_delays({1, 1, 1, 0, 1, 1}));
    EXPECT_NEAR(fast.seconds.at(18), 18.0 / 120, 0.002);
    EXPECT_THAT(fast.warnings, Contains(HasSubstr("delay of 0")));

    make("a.apng", "");
    std::string apng = scratch.read("a.apng");
    for (size_t at = apng.find("fcTL"); at != std::string::npos; at = apng.find("fcTL", at + 1))
        apng.replace(at + 24, 2, 2, '\0');  // delay_num
    EXPECT_THAT(read_all(scratch.write("a.apng", apng)).warnings, Contains(HasSubstr("59 frames had a delay of 0")));
}

/// Ends an MKV's sequence parameter set at its bitstream_restriction_flag, which x264 writes as the first of the last
/// four 1s that three 0s follow.
std::string without_reorder_hint(std::string mkv) {
    const size_t start = mkv.find("\xFF\xE1") + 4;
    const size_t length = static_cast<unsigned char>(mkv.at(start - 1));
    std::string bits;
    for (const char byte : mkv.substr(start, length))
        bits += std::bitset<8>(static_cast<unsigned char>(byte)).to_string();
    bits = bits.substr(0, bits.rfind("1111000")) + "01";
    bits.resize(8 * length, '0');
    for (size_t i = 0; i < length; ++i) mkv[start + i] = static_cast<char>(std::bitset<8>(bits, 8 * i, 8).to_ulong());
    return mkv;
}

TEST_F(Capture, H264ThatDoesNotSayHowFarItReordersLosesNoFrame) {
    make("a.mkv", "-qp 1 -x264-params bframes=7:b-adapt=0:b-pyramid=normal:scenecut=0");
    const Seen seen = read_all(scratch.write("bare.mkv", without_reorder_hint(scratch.read("a.mkv"))));
    EXPECT_EQ(seen.numbers, numbers(0, 60));
    EXPECT_THAT(seen.warnings, IsEmpty());
}

TEST_F(Capture, ATransportStreamsClockMayWrap) {
    // 2^33 units of 1/90,000 s are 95,443.7 s, and the muxer adds 1.4 s.
    const Seen seen = read_all(make("a.ts", "-c:v libx264 -qp 1 -output_ts_offset 95441.8"));
    EXPECT_EQ(seen.numbers, numbers(0, 60));
    EXPECT_NEAR(seen.seconds.at(59), 59.0 / 60, 1e-4);
    EXPECT_THAT(seen.warnings, IsEmpty());
}

TEST_F(Capture, OfAnInterlacedFrameOnlyTheEarlierFieldIsRead) {
    for (const auto& [name, options] : {std::pair{"top.mp4", "-vf interlace=tff:0 -flags +ildct -qp 1"},
                                        {"bottom.mp4", "-vf interlace=bff:0 -flags +ildct -qp 1"},
                                        {"422.mkv", "-vf format=yuv422p,interlace=bff:0 -c:v utvideo"}}) {
        const Seen seen = read_all(make(name, options));
        EXPECT_EQ(seen.numbers, numbers(0, 60, 2)) << name;
        EXPECT_THAT(seen.warnings, ElementsAre(HasSubstr("interlaced"))) << name;
    }
}

TEST_F(Capture, TelecineFlagsAreNamed) {
    make("a.mkv", "-c:v mpeg2video");
    std::string bytes = scratch.read("a.mkv");
    const std::string extension("\0\0\1\xB5", 4);
    for (size_t at = bytes.find(extension); at != std::string::npos; at = bytes.find(extension, at + 1)) {
        const int kind = static_cast<unsigned char>(bytes[at + 4]) >> 4;
        if (kind == 1) bytes[at + 5] &= ~0x08;  // progressive_sequence
        if (kind == 8) bytes[at + 7] |= 0x02;   // repeat_first_field
    }
    EXPECT_THAT(read_all(scratch.write("a.mkv", bytes)).warnings, Contains(HasSubstr("telecined")));
}

TEST_F(Capture, AChangeOfFormatOrOfSizeAloneIsNoChangeInThePicture) {
    for (const std::string filters :
         {"format=yuv444p", "format=yuv420p10le", "format=yuvj420p", "scale=64:64,setsar=1.5"}) {
        const Seen seen = read_all(changed_at_30(filters));
        EXPECT_EQ(seen.numbers, numbers(0, 60)) << filters;
        EXPECT_THAT(seen.warnings, IsEmpty()) << filters;
    }
    const Seen larger = read_all(changed_at_30("scale=192:128"));
    EXPECT_EQ(larger.numbers, numbers(0, 60));
    EXPECT_THAT(larger.warnings, ElementsAre(HasSubstr("from 96x64 to 192x128 at frame 30")));
}

TEST_F(Capture, AChangeOfShapeEndsTheVideoAndIsNamed) {
    for (const std::string filters : {"pad=128:64", "setsar=4/3"}) {
        const Seen seen = read_all(changed_at_30(filters));
        EXPECT_EQ(seen.numbers, numbers(0, 30)) << filters;
        EXPECT_THAT(seen.warnings, ElementsAre(HasSubstr("from 96x64 to 128x64 at frame 30"))) << filters;
    }
    EXPECT_THAT(error_of([&] { (void)read_recording(scratch / "both.ts", {.actors = {{40, {9, 9, 30, 30}}}}); }),
                HasSubstr("size changes"));
}

TEST_F(Capture, AnyFrameThatIsGoneToIsTheOneThatWasCounted) {
    const std::string stamped = "-qp 1 -g 10 -bf 0 -bsf:v setts=";
    make("whole.mp4", "-qp 1 -g 10 -bf 3");
    run_ffmpeg("-ss 0.25", scratch / "whole.mp4", "-c copy", scratch / "edited.mp4");
    make("raw.h264", "-qp 1 -g 10 -bf 3 -b_strategy 0");
    run_ffmpeg("-r 60", scratch / "raw.h264", "-c copy -use_editlist 0", scratch / "remuxed.mp4");
    for (const Path& file :
         {scratch / "edited.mp4", scratch / "remuxed.mp4",
          make("open.mp4", "-qp 1 -x264-params keyint=10:open-gop=1:bframes=3:b-adapt=0:scenecut=0"),
          make("open.mkv", "-c:v libx265 -x265-params log-level=none:qp=1:keyint=10:b-adapt=0:scenecut=0"),
          make("repeated.mkv", stamped + "ts=if(eq(N\\,25)\\,PREV_OUTPTS\\,PTS)"),
          make("slipped.mkv", stamped + "ts=if(gte(N\\,25)\\,PREV_INPTS\\,PTS)"),
          make("a.avi", "-c:v libx264 -qp 1")}) {
        const Seen counted = read_all(file);
        ASSERT_GE(counted.numbers.size(), 45) << file;
        EXPECT_EQ(counted.numbers, numbers(counted.numbers.front(), 60)) << file;
        EXPECT_NEAR(counted.seconds.at(40), 40.0 / 60, 0.002) << file;
        EXPECT_EQ(FrameStore(file).times(), counted.seconds) << file;
        const std::vector<double> listed = VideoReader::listed_times(file);
        VideoReader reader(file);
        for (const int frame : {39, 38, 26, 25, 24, 44, 19, 0, 30}) {
            reader.go_to(frame, listed);
            EXPECT_EQ(number_shown(reader), counted.numbers.at(static_cast<size_t>(frame))) << file;
        }
    }
}

TEST_F(Capture, ColoursAreThoseOfTheVideosMatrixAndRange) {
    const cv::Scalar green(40, 200, 30);
    const auto error_in = [&](const Path& file) {
        VideoReader reader(file);
        reader.next();
        return cv::norm(cv::mean(to_bgr(reader.picture({64, 48}))) - green, cv::NORM_INF);
    };
    const auto as = [](const std::string& matrix, const std::string& range, const std::string& format) {
        return "-vf scale=out_color_matrix=" + matrix + ":out_range=" + range + ",format=" + format + " -colorspace " +
               (matrix == "bt2020" ? "bt2020nc" : matrix) + " -color_range " + range;
    };
    for (const std::string& options :
         {as("bt709", "tv", "yuv420p"), as("bt709", "pc", "yuv420p"), as("bt709", "pc", "yuv444p"),
          as("bt2020", "tv", "yuv420p10le"), as("bt2020", "pc", "yuv420p10le") + " -c:v ffv1",
          std::string("-c:v mjpeg -pix_fmt yuvj422p"), std::string("-pix_fmt yuv420p"), std::string("-c:v libx264rgb"),
          std::string("-c:v png -vf split[a][b];[a]palettegen[p];[b][p]paletteuse")})
        EXPECT_LT(error_in(make("a.mkv", options, "color=0x1EC828:s=64x48:d=0.1,format=rgb24")), 4) << options;

    VideoWriter writer(scratch / "drawn.mp4", "drawn.mp4", {64, 48});
    writer.add(cv::Mat(48, 64, CV_8UC3, green), 0);
    writer.finish();
    EXPECT_LT(error_in(scratch / "drawn.mp4"), 4);
    EXPECT_NE(VideoReader(scratch / "drawn.mp4").picture({64, 48}).colours.matrix, Colours().matrix);
}

TEST_F(Capture, ItsLengthIsKnownWithoutDecoding) {
    for (const auto& [name, options] : {std::pair{"a.mp4", ""},
                                        {"fragments.mp4", "-g 10 -movflags frag_keyframe+empty_moov"},
                                        {"a.mkv", ""},
                                        {"live.mkv", "-live 1"},
                                        {"a.avi", ""},
                                        {"a.ts", ""},
                                        {"a.flv", ""},
                                        {"a.gif", ""}}) {
        EXPECT_TRUE(has_more_frames_than(make(name, options), 59)) << name;
        EXPECT_FALSE(has_more_frames_than(scratch / name, 60)) << name;
    }
}

TEST_F(Capture, OnePastALimitIsRefusedBeforeAFrameIsRead) {
    make("short.mp4", "-preset ultrafast", "color=s=16x16:r=60:d=100");
    run_ffmpeg("-stream_loop 3", scratch / "short.mp4", "-c copy", scratch / "long.mkv");
    bool has_read = false;
    const PassRequest request{.actors = {{0, {0, 0, 12, 12}}},
                              .motion_frames = std::pair{0, kMostFrames},
                              .progress = [&](double) { has_read = true; }};
    EXPECT_THAT(error_of([&] { (void)read_recording(scratch / "long.mkv", request); }), HasSubstr("18000 frames"));
    EXPECT_FALSE(has_read);

    // Past its first 100 s it is only its index, so the limit cannot have been met by decoding.
    run_ffmpeg("-stream_loop 166", scratch / "short.mp4", "-c copy -movflags faststart", scratch / "long.mp4");
    const std::string whole = scratch.read("long.mp4");
    scratch.write("long.mp4", whole.substr(0, whole.find("mdat") + scratch.read("short.mp4").size()));
    EXPECT_THAT(run_framewise({"hitlag", "long.mp4"}, scratch.folder()).err, HasSubstr("limit of 1000000 frames"));
}

}  // namespace
}  // namespace framewise
