#include "model/model_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <openssl/evp.h>

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"
#include "model/network.h"

namespace framewise {
namespace {

/// Weights are stored in runs, each with its own step.
struct WeightRun {
    float step = 0;
    std::array<std::int8_t, 32> steps{};
};
constexpr size_t kRunLength = sizeof(WeightRun::steps);

std::string packed_weights(std::vector<float> weights) {
    weights.resize((weights.size() + kRunLength - 1) / kRunLength * kRunLength);
    std::string bytes;
    for (auto first = weights.begin(); first != weights.end(); first += kRunLength) {
        const auto [least, most] = std::minmax_element(first, first + kRunLength);
        WeightRun run{std::max(-*least, *most) / 127};
        std::transform(first, first + kRunLength, run.steps.begin(), [&](float weight) {
            return static_cast<std::int8_t>(run.step > 0 ? std::lround(weight / run.step) : 0);
        });
        bytes.append(reinterpret_cast<const char*>(&run), sizeof run);
    }
    return base64_of(bytes);
}

/// Empty unless it holds just as many as the network has, all of them finite.
std::vector<float> unpacked_weights(const std::string& text) {
    const size_t count = hitlag_network().weight_count();
    std::vector<WeightRun> runs((count + kRunLength - 1) / kRunLength);
    static_assert(sizeof(WeightRun) % 3 == 0, "so that base 64 needs no padding");
    if (text.size() != runs.size() * sizeof(WeightRun) / 3 * 4 ||
        EVP_DecodeBlock(reinterpret_cast<unsigned char*>(runs.data()),
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size())) < 0)
        return {};
    std::vector<float> weights;
    for (const WeightRun& run : runs) {
        if (!std::isfinite(run.step * 128)) return {};
        for (const std::int8_t steps : run.steps) weights.push_back(run.step * static_cast<float>(steps));
    }
    weights.resize(count);
    return weights;
}

std::string short_hash(std::string_view text) {
    return sha256_of_text(text).substr(0, 16);
}

Json calibration_json(const Calibration& calibration) {
    Json list = Json::array();
    for (const double weight : calibration) list.push_back(json_number(weight, 4));
    return list;
}

std::string how_to_learn_again(const JsonView& json) {
    std::vector<std::string> specs;
    for (const JsonView& spec : json.items("specs")) specs.push_back(relative_text(spec.path(), "."));
    return fmt::format("Learn it again: framewise learn {} --out {}", specs.empty() ? "SPEC..." : join(specs, " "),
                       relative_text(json.file(), "."));
}

}  // namespace

std::shared_ptr<const HitlagModel> built_in_model() {
    static const auto model =
        std::make_shared<const HitlagModel>(model_from_text(std::string(built_in_model_files().front().text)));
    return model;
}

std::string model_text(const HitlagModel& model) {
    return json_text({{"calibration", calibration_json(model.calibration)},
                      {"taughtCalibration", calibration_json(model.taught_calibration)},
                      {"weights", packed_weights(model.weights)}});
}

HitlagModel model_from_text(std::string text) {
    const JsonView json = JsonView::parse(std::move(text), "model/hitlag.json");
    const std::string weights = json.at("weights").text();
    HitlagModel model{short_hash(weights), unpacked_weights(weights), json.at("calibration").raw().get<Calibration>(),
                      json.at("taughtCalibration").raw().get<Calibration>()};
    if (model.weights.empty()) json.fail("its weights are not those of this network; train it again");
    return model;
}

std::string learned_text(const HitlagModel& taught, const std::vector<std::string>& specs) {
    std::vector<float> changes(taught.weights.size());
    std::ranges::transform(taught.weights, built_in_model()->weights, changes.begin(), std::minus{});
    const std::string text = packed_weights(std::move(changes));
    return json_text({{"format", kFormat},
                      {"hitlagModel", taught.name},
                      {"specs", specs},
                      {"checksum", short_hash(text)},
                      {"changes", text}});
}

std::shared_ptr<const HitlagModel> read_learned(const Path& file) {
    const JsonView json = JsonView::parse(read_bytes(file, kMostLearnedBytes), file);
    if (!json.find("hitlagModel")) json.fail("not a file that \"framewise learn\" wrote: it names no \"hitlagModel\"");
    HitlagModel model = *built_in_model();
    if (json.at("hitlagModel").text() != model.name)
        json.fail("it was learned for another release's hitlag model, and does not fit this one. " +
                  how_to_learn_again(json));
    json.require_format({"hitlagModel", "specs", "checksum", "changes"});
    const std::string text = json.at("changes").text();
    const std::vector<float> changes = unpacked_weights(text);
    if (changes.empty() || json.at("checksum").text() != short_hash(text))
        json.fail("its \"changes\" are damaged. " + how_to_learn_again(json));
    std::ranges::transform(model.weights, changes, model.weights.begin(), std::plus{});
    model.calibration = model.taught_calibration;
    return std::make_shared<const HitlagModel>(std::move(model));
}

bool is_a_learned_file(const Path& file) {
    bool is = false;
    Diagnostics().attempt(
        [&] { is = JsonView::parse(read_bytes(file, kMostLearnedBytes), file).find("hitlagModel").has_value(); });
    return is;
}

}  // namespace framewise
