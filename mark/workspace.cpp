#include "mark/workspace.h"

namespace framewise {

Workspace::Workspace(const Path& path, const std::string& preset, const std::string& profile)
    : takes(path, preset, profile), measurer(takes) {
    // So that a file which is no video is an error at once. In a folder it costs only itself.
    if (!is_a_folder(path)) static_cast<void>(frames_of(0));
}

std::shared_ptr<FrameStore> Workspace::frames_of(size_t take) {
    const std::lock_guard lock(frames_mutex_);
    if (!frames_ || take != open_take_) {
        frames_.reset();
        frames_ = std::make_shared<FrameStore>(takes.all().at(take).video);
        open_take_ = take;
    }
    return frames_;
}

std::string Workspace::thumbnail(size_t take, int frame) {
    const std::lock_guard lock(thumbnails_mutex_);
    if (!thumbnails_ || take != thumbnails_take_)
        thumbnails_ = std::make_unique<Thumbnails>(takes.all().at(take).video);
    thumbnails_take_ = take;
    return thumbnails_->jpeg(frame);
}

void Workspace::start_learning() {
    teacher_.start(takes, [this](const Path& learned) {
        const std::lock_guard lock(specs_mutex);
        const size_t count = takes.teach_the_rest(learned);
        measurer.survey_again(std::nullopt);
        return count;
    });
}

}  // namespace framewise
