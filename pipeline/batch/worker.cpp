#include "pipeline/batch/worker.h"

#include "extract/scene/scene_mesh.h"
#include "pipeline/batch/packing.h"
#include "pipeline/recording/recording_work.h"

namespace framewise {
namespace {

Product product_for(const ClipRequest& request, const Progress& /*progress*/) {
    return {packed(read_clip_file(request.file, request.options))};
}

Product product_for(const SceneRequest& request, const Progress& /*progress*/) {
    for_each_scene_node(request.file, [](const SceneNode&) {});
    return {};
}

Product product_for(const RecordingRequest& request, const Progress& progress) {
    return recording_product(request, progress);
}

std::string answer_request(const std::string& bytes, const Progress& progress) {
    const auto make = [&](const auto& request) { return product_for(request, progress); };
    try {
        return packed(
            with_error_kind(ErrorKind::BadInput, [&] { return std::visit(make, unpacked<WorkRequest>(bytes)); }));
    } catch (const TypedError& error) {
        return packed(Product::failed(error));
    }
}

FRAMEWISE_WORK(kPipelineWork, answer_request)

}  // namespace

const Work& pipeline_work() {
    return kPipelineWork;
}

}  // namespace framewise
