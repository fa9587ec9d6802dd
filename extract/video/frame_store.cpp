#include "extract/video/frame_store.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "core/error.h"
#include "core/platform.h"
#include "extract/video/video_reader.h"
#include "extract/video/video_writer.h"

namespace framewise {
namespace {

/// Frames that are kept however large they are, so that a few steps back are always quick.
constexpr int kFewestKept = 6;
/// Frames that are kept however small they are: ten seconds.
constexpr int kMostKept = 600;

/// 170 frames of 1080p.
constexpr double kKeptBytes = 512.0 * kMebibyte;

std::vector<double> list_frames(const Path& file) {
    require_frame_limit(file);
    return VideoReader::listed_times(file);
}

std::vector<double> decoded_times(const Path& file) {
    VideoReader reader(file);
    while (reader.next()) {
    }
    return reader.times().seconds;
}

}  // namespace

class FrameStore::Window {
public:
    explicit Window(const Path& file)
        : listed(list_frames(file)),
          times(listed.empty() ? decoded_times(file) : listed),
          file_(file),
          ahead_(file),
          size_(even_size(ahead_.size(), 1)),
          capacity_(std::clamp(static_cast<int>(kKeptBytes / (1.5 * size_.area())), kFewestKept, kMostKept)),
          filler_([this](const std::stop_token& stop) { fill_behind(stop); }) {}

    [[nodiscard]] cv::Size size() const { return shown_size_; }

    Picture at(int frame) {
        if (frame < 0 || static_cast<size_t>(frame) >= times.size())
            throw Error(file_.generic_string(), fmt::format("it has no frame {}", frame));
        const std::lock_guard one_at_a_time(ahead_mutex_);
        {
            const std::lock_guard lock(mutex_);
            current_ = frame;
            std::erase_if(kept_, [&](const auto& entry) { return !is_wanted(entry.first); });
            wake_.notify_one();
            if (kept_.contains(frame)) return kept_.at(frame);
        }
        // The frames just before it are decoded on the way in any case.
        constexpr int kOnTheWay = 30;
        const bool is_just_ahead = frame > ahead_.index() && frame <= ahead_.index() + kOnTheWay;
        const int first =
            is_just_ahead ? std::max(ahead_.index() + 1, 0) : std::max(frame - std::min(kOnTheWay, capacity_ / 2), 0);
        Picture picture;
        for (int next = first; next <= frame; ++next) {
            ahead_.go_to(next, listed);
            keep(next, picture = ahead_.picture(size_));
        }
        wake_.notify_one();
        return picture;
    }

    const std::vector<double> listed;  ///< Empty where frames can be found only by counting from the start.
    const std::vector<double> times;

private:
    [[nodiscard]] bool is_wanted(int frame) const {
        return frame >= current_ - capacity_ * 7 / 8 && frame <= current_ + capacity_ / 8;
    }

    /// False if the person has gone elsewhere meanwhile.
    bool keep(int frame, const Picture& picture) {
        const std::lock_guard lock(mutex_);
        if (is_wanted(frame)) kept_[frame] = picture;
        return frame <= current_ && frame >= current_ - 2 * capacity_;
    }

    /// The latest frame before the current one that is not kept, once that is near enough to matter; or -1.
    [[nodiscard]] int nearest_gap() const {
        if (!kept_.contains(current_)) return -1;
        int frame = current_;
        while (kept_.contains(frame)) --frame;
        return current_ - frame < capacity_ / 2 ? frame : -1;
    }

    void fill_behind(const std::stop_token& stop) {
        work_in_the_background();
        try {
            VideoReader reader(file_);
            std::unique_lock lock(mutex_);
            while (wake_.wait(lock, stop, [&] { return nearest_gap() >= 0; }) && !stop.stop_requested()) {
                const int last = nearest_gap();
                const int first = std::max(current_ - capacity_ * 7 / 8, 0);
                lock.unlock();
                for (int frame = first; frame <= last && !stop.stop_requested(); ++frame) {
                    reader.go_to(frame, listed);
                    if (!keep(frame, reader.picture(size_))) break;
                }
                lock.lock();
            }
        } catch (const std::exception&) {
            return;  // Steps are then slower, and `at` reports the damage when it meets it.
        }
    }

    Path file_;
    VideoReader ahead_;
    cv::Size shown_size_ = ahead_.size();
    cv::Size size_;
    int capacity_;
    std::mutex ahead_mutex_;
    std::mutex mutex_;  ///< For all below.
    std::condition_variable_any wake_;
    std::map<int, Picture> kept_;
    int current_ = 0;
    std::jthread filler_;
};

FrameStore::FrameStore(const Path& file) : window_(std::make_unique<Window>(file)) {}
FrameStore::~FrameStore() = default;

const std::vector<double>& FrameStore::times() const {
    return window_->times;
}

Box FrameStore::picture() const {
    return {0, 0, 1.0 * window_->size().width, 1.0 * window_->size().height};
}

std::string FrameStore::jpeg(int frame) {
    return jpeg_of(to_bgr(window_->at(frame)), 2);
}

}  // namespace framewise
