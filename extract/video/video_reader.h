// Reads a video's frames, with their times, as a player would show them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/files.h"
#include "core/signals/motion_series.h"
#include "extract/video/frame_clock.h"
#include "extract/video/frame_limit.h"
#include "extract/video/picture.h"

namespace framewise {

/// Decodes a local file's frames in the order in which they are shown, numbered as ffmpeg numbers them.
/// The header's frame count and rate are never used. Of an interlaced frame it gives the earlier field. The video ends
/// where its picture changes shape, since no box would fit after that.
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

    /// Moves to any frame, earlier or later. It seeks where `listed`, which is the `listed_times` or empty, shows the
    /// way. Throws an `Error` if the frame cannot be reached.
    void go_to(int index, const std::vector<double>& listed);

    /// From here on the video is only these frames, numbered and timed from the first of them. Call it before `next`.
    void narrow_to(int first, int last, const std::vector<double>& listed);

    /// How much of the video has been read, from 0 to 1.
    [[nodiscard]] double share() const;
    [[nodiscard]] int index() const;
    /// From the frame's own timestamp, counted from the first frame's. It always rises, which is enough to follow
    /// things by; measure with `times`.
    [[nodiscard]] double seconds() const;
    /// Of all the frames so far, or since the last seek. A wrong timestamp can be mended only once later ones are
    /// known.
    [[nodiscard]] FrameTimes times() const;
    /// As a player shows it: turned by its rotation tag, with square pixels.
    [[nodiscard]] cv::Size size() const;
    /// The frame as a player shows it, at that size, which must be even.
    [[nodiscard]] Picture picture(cv::Size size);
    /// Quicker: the colour planes are as in `picture`, but the brightness is only halved towards that size.
    [[nodiscard]] Picture rough_picture(cv::Size size);
    /// An area of the frame, which must lie inside it, at that even size.
    [[nodiscard]] Picture part(cv::Rect area, cv::Size size);

    /// What has been met so far that may have cost a frame or its time, such as the end that a crash left.
    [[nodiscard]] std::vector<std::string> damage() const;
    /// The damage, and all else that a person should know of the capture.
    [[nodiscard]] std::vector<std::string> warnings() const;
    /// Empty unless the file was finished, with an index, and has since lost frames that the index lists.
    [[nodiscard]] std::string truncation() const;

    /// Each frame's time, from the container alone and so without decoding. Empty unless that surely numbers the frames
    /// as decoding would.
    [[nodiscard]] static std::vector<double> listed_times(const Path& file);

private:
    class Cursor;
    Path file_;
    std::unique_ptr<Cursor> cursor_;
    int first_ = 0;
    int last_ = kMostFrames;
    double first_seconds_ = 0;
    bool seeks_ = true;     ///< Until a seek goes astray.
    bool is_held_ = false;  ///< The decoder is already on the frame that `next` will give.
};

/// The part of a box that is in the picture. Throws an `Error` about `file` if that is under `least` pixels a side.
[[nodiscard]] cv::Rect2d visible_part(const Box& box, cv::Size picture, double least, const Path& file);

/// The size scaled and rounded to even numbers, as `picture` needs it.
[[nodiscard]] cv::Size even_size(cv::Size size, double scale);

}  // namespace framewise
