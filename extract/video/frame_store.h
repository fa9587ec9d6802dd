// Serves single frames to the marking page.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/files.h"
#include "core/signals/motion_series.h"

namespace framewise {

/// A video's frames in any order, for a person who steps through it. A step back would otherwise decode a whole group
/// of pictures, so the frames before the current one are kept, and topped up in the background. Safe to share by
/// threads.
class FrameStore {
public:
    /// Throws an `Error`.
    explicit FrameStore(const Path& file);
    FrameStore(const FrameStore&) = delete;
    FrameStore& operator=(const FrameStore&) = delete;
    ~FrameStore();

    [[nodiscard]] const std::vector<double>& times() const;
    /// The whole picture, as a player shows it.
    [[nodiscard]] Box picture() const;
    /// Throws an `Error` for a frame that the video lacks.
    [[nodiscard]] std::string jpeg(int frame);

private:
    class Window;

    std::unique_ptr<Window> window_;
};

}  // namespace framewise
