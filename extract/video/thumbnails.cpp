#include "extract/video/thumbnails.h"

#include <future>

#include "core/platform.h"
#include "extract/video/video_reader.h"
#include "extract/video/video_writer.h"

namespace framewise {

Thumbnails::Thumbnails(Path file) : file_(std::move(file)) {}
Thumbnails::~Thumbnails() = default;

std::string Thumbnails::jpeg(int frame) {
    constexpr double kHeight = 96;
    constexpr int kCoarseness = 5;
    constexpr size_t kMostKept = 2000;
    if (made_.contains(frame)) return made_[frame];
    if (made_.size() == kMostKept) made_.clear();
    // On a thread of its own, since a thread cannot take its priority back.
    const auto decode = [&] {
        work_in_the_background();
        if (!reader_) {
            listed_ = VideoReader::listed_times(file_);
            reader_ = std::make_unique<VideoReader>(file_);
        }
        reader_->go_to(frame, listed_);
        return jpeg_of(to_bgr(reader_->picture(even_size(reader_->size(), kHeight / reader_->size().height))),
                       kCoarseness);
    };
    return made_[frame] = std::async(std::launch::async, decode).get();
}

}  // namespace framewise
