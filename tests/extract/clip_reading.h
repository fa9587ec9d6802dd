#pragma once

#include <gmock/gmock.h>

#include "extract/clip/clip_file.h"
#include "measure/clip/root_motion.h"
#include "tests/makers/fbx.h"
#include "tests/support/scratch.h"

namespace framewise {

/// Reads text as a clip file of that name.
class ClipReading : public testing::Test {
protected:
    ClipFile read(const std::string& name, const std::string& content, const ClipOptions& options = {}) {
        return read_clip_file(scratch.write(name, content), options);
    }
    RootMotion motion_in(const std::string& name, const std::string& content, const ClipOptions& options = {}) {
        return measure_root_motion(read(name, content, options).clips.at(0));
    }
    RootTrack take_of(const FbxScene& scene, const ClipOptions& options = {}) {
        return read("a.fbx", fbx_text(scene), options).clips.at(0);
    }
    std::string fault_in(const std::string& name, const std::string& content) {
        return error_of([&] { read(name, content); });
    }

    Scratch scratch;
};

}  // namespace framewise
