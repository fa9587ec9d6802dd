// Encodes the pictures and videos of evidence.
#pragma once

#include <memory>

#include <opencv2/core/mat.hpp>

#include "core/files.h"

namespace framewise {

/// A BGR picture as a file's bytes. A JPEG's `coarseness` is from 1, the finest, to 31.
[[nodiscard]] std::string png_of(const cv::Mat& picture);
[[nodiscard]] std::string jpeg_of(const cv::Mat& picture, int coarseness);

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
