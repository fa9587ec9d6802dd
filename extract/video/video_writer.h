#pragma once

#include <memory>

#include <opencv2/core/mat.hpp>

#include "core/files.h"

namespace framewise {

/// Writes a BGR picture as a PNG, atomically.
void write_png(const Path& file, const cv::Mat& picture);

/// Writes BGR pictures of one even size to an MP4, each at its own time.
class VideoWriter {
public:
    /// `shown_name` is what errors call the file.
    VideoWriter(const Path& file, const Path& shown_name, cv::Size size);
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;
    ~VideoWriter();

    void add(const cv::Mat& picture, double seconds);
    /// Without this the file has no index and cannot be played.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace framewise
