// One folder of takes, or one take, with all that the page's routes work on.
#pragma once

#include "extract/video/frame_store.h"
#include "extract/video/thumbnails.h"
#include "mark/folder_sheet.h"
#include "mark/teacher.h"

namespace framewise {

/// Safe to share by threads. Each function throws an `Error` for a file at fault.
class Workspace {
public:
    /// As for `Takes`.
    Workspace(const Path& path, const std::string& preset, const std::string& profile);

    /// Only one video is kept open: each holds hundreds of megabytes of frames.
    [[nodiscard]] std::shared_ptr<FrameStore> frames_of(size_t take);
    [[nodiscard]] std::string thumbnail(size_t take, int frame);
    [[nodiscard]] FolderSheet sheet() const { return {takes, measurer.surveys()}; }
    void start_learning();
    [[nodiscard]] const Teacher& teacher() const { return teacher_; }

    Takes takes;
    std::mutex specs_mutex;  ///< Held by whatever writes a spec.
    Measurer measurer;

private:
    std::mutex frames_mutex_;
    std::shared_ptr<FrameStore> frames_;
    size_t open_take_ = 0;
    std::mutex thumbnails_mutex_;
    std::unique_ptr<Thumbnails> thumbnails_;
    size_t thumbnails_take_ = 0;
    Teacher teacher_;  ///< Last, since its thread uses the rest.
};

}  // namespace framewise
