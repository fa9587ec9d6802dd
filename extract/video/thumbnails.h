#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/files.h"

namespace framewise {

class VideoReader;

/// Small pictures of a video's frames, for a timeline. It decodes with the cores that others leave. For one thread at a
/// time.
class Thumbnails {
public:
    explicit Thumbnails(Path file);
    Thumbnails(const Thumbnails&) = delete;
    Thumbnails& operator=(const Thumbnails&) = delete;
    ~Thumbnails();

    /// Throws an `Error` for a frame that the video lacks.
    [[nodiscard]] std::string jpeg(int frame);

private:
    Path file_;
    std::unique_ptr<VideoReader> reader_;
    std::vector<double> listed_;
    std::map<int, std::string> made_;
};

}  // namespace framewise
