#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/files.h"
#include "core/motion_series.h"
#include "extract/video/picture.h"

namespace framewise {

constexpr int kMostPictureSide = 8192;
constexpr int kMostFrames = 1'000'000;

/// Decodes a local file's frames in the order in which they are shown, numbered as ffmpeg numbers them.
/// The header's frame count and rate are never used.
class VideoReader {
public:
    /// Throws an `Error` for a file that is no video, or has no frame that can be decoded.
    explicit VideoReader(const Path& file);
    VideoReader(const VideoReader&) = delete;
    VideoReader& operator=(const VideoReader&) = delete;
    ~VideoReader();

    /// From here on, decodes roughly and passes over frames that no other depends on. `index` then means nothing.
    void skim();

    /// Moves to the next frame, the first time to frame 0. False at the end.
    bool next();

    /// Moves on to a later frame whose number and time are known from an earlier pass, seeking if it is far.
    bool advance_to(int index, double seconds);

    /// The same for any frame, earlier or later, by the whole video's `times`. Throws an `Error` if it is damaged.
    void go_to(int index, const std::vector<double>& times);

    /// From here on the video is only these frames, numbered and timed from the first of them. `times` is the whole
    /// video's. Call it before `next`.
    void narrow_to(int first, int last, const std::vector<double>& times);

    /// How much of the video has been read, from 0 to 1.
    [[nodiscard]] double share() const;
    [[nodiscard]] int index() const;
    /// From the frame's own timestamp, counted from the first frame's.
    [[nodiscard]] double seconds() const;
    /// As a player shows it: turned by its rotation tag, with square pixels.
    [[nodiscard]] cv::Size size() const;
    /// The frame as a player shows it, at that size, which must be even.
    [[nodiscard]] Picture picture(cv::Size size);
    /// Quicker: the colour planes are as in `picture`, but the brightness is only halved towards that size.
    [[nodiscard]] Picture rough_picture(cv::Size size);
    /// An area of the frame, which must lie inside it, at that even size.
    [[nodiscard]] Picture part(cv::Rect area, cv::Size size);

    /// Damage met so far, such as a recording that a crash cut off.
    [[nodiscard]] std::vector<std::string> warnings() const;
    /// Empty unless the file was finished, with an index, and has since lost frames that the index lists.
    [[nodiscard]] std::string truncation() const;

    /// Each frame's time, from the container alone and so without decoding. Empty unless that surely numbers the frames
    /// as decoding would.
    [[nodiscard]] static std::vector<double> listed_times(const Path& file);

private:
    class Decoder;
    Path file_;
    std::unique_ptr<Decoder> decoder_;
    int first_ = 0;
    int last_ = kMostFrames;
    double first_seconds_ = 0;
    bool is_held_ = false;  ///< The decoder is already on the frame that `next` will give.
};

/// The part of a box that is in the picture. Throws an `Error` about `file` if that is under `least` pixels a side.
[[nodiscard]] cv::Rect2d visible_part(const Box& box, cv::Size picture, double least, const Path& file);

/// The size scaled and rounded to even numbers, as `picture` needs it.
[[nodiscard]] cv::Size even_size(cv::Size size, double scale);

}  // namespace framewise
