#include "extract/cue/ruler.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/statistics.h"

namespace framewise {

MeanLook average(const std::vector<const cv::Mat*>& looks) {
    constexpr size_t kMostAveraged = 32;
    const size_t count = std::min(looks.size(), kMostAveraged);
    cv::Mat sum = cv::Mat::zeros(looks.front()->size(), CV_32F);
    cv::Mat squares = sum.clone();
    for (size_t i = 0; i < count; ++i) {
        const cv::Mat& look = *looks[i * looks.size() / count];
        cv::accumulate(look, sum);
        cv::accumulateSquare(look, squares);
    }
    const cv::Mat mean = sum / static_cast<double>(count);
    return {mean, squares / static_cast<double>(count) - mean.mul(mean)};
}

Ruler::Ruler(MeanLook from, MeanLook to, bool of_edges, const LookLayout& layout)
    : zero(std::move(from)), one(std::move(to)), by_edges(of_edges) {
    constexpr float kNoiseVariance = 16;
    constexpr float kFaintest = 2;
    constexpr size_t kMostMarks = 400;
    const cv::Mat inside = layout.inside(by_edges);
    for (int i = 0; i < inside.cols; ++i) {
        const float origin = by_edges ? kNoEdge : zero.mean.at<float>(i);
        const float span = one.mean.at<float>(i) - origin;
        // The numbers that differ most between the looks, and vary least within them. The fainter look is mostly world.
        const float spread = one.variance.at<float>(i) + zero.variance.at<float>(i) / 4 + kNoiseVariance;
        const float weight = span * (one.mean.at<float>(i) - zero.mean.at<float>(i)) / spread;
        if (inside.at<uchar>(i) != 0 && std::abs(span) > kFaintest && weight > 0)
            marks_.push_back({i, origin, 1 / span, weight, by_edges ? layout.brightness_at(i) : 0});
    }
    const auto kept = marks_.begin() + static_cast<std::ptrdiff_t>(std::min(marks_.size(), kMostMarks));
    std::ranges::nth_element(marks_, kept, std::greater{}, &Mark::weight);
    marks_.erase(kept, marks_.end());
}

float Ruler::level(const cv::Mat& look) const {
    constexpr float kOvershoot = 0.25F;  // An effect behind the element can push a number any distance.
    const uchar* numbers = look.ptr();
    float sum = 0;
    float total = 1e-6F;
    for (const Mark& mark : marks_) {
        sum += mark.weight *
               std::min(std::max((static_cast<float>(numbers[mark.at]) - mark.zero) * mark.scale, -kOvershoot),
                        1 + kOvershoot);
        total += mark.weight;
    }
    return static_cast<float>((sum / total - low_) / (high_ - low_));
}

float Ruler::shade(const cv::Mat& look) const {
    if (!by_edges) return level(look);
    const uchar* numbers = look.ptr();
    float sum = 0;
    float total = 1e-6F;
    for (const Mark& mark : marks_) {
        sum += mark.weight * (static_cast<float>(numbers[mark.at]) - mark.zero) * mark.scale *
               static_cast<float>(room_to_white(numbers[mark.brightness_at]));
        total +=
            mark.weight * static_cast<float>(room_to_white(static_cast<int>(one.mean.at<float>(mark.brightness_at))));
    }
    return static_cast<float>((sum / total - low_) / (high_ - low_));
}

bool Ruler::calibrate(const std::vector<KeptLook>& looks) {
    constexpr double kLeastGap = 0.2;
    low_ = 0;
    high_ = 1;
    levels.clear();
    for (const KeptLook& look : looks) levels.push_back(level(look.look));
    double low = std::ranges::min(levels);
    double high = std::ranges::max(levels);
    for (int round = 0; round < 3 && high - low >= kLeastGap; ++round) {
        std::vector<double> under;
        std::vector<double> over;
        for (const float value : levels) (value < (low + high) / 2 ? under : over).push_back(value);
        low = median(under);
        high = median(over);
    }
    if (high - low < kLeastGap || high < kLeastGap) return false;
    low_ = low;
    high_ = high;
    for (float& value : levels) value = static_cast<float>((value - low) / (high - low));
    return true;
}

std::optional<Ruler> refined(Ruler rough, const std::vector<KeptLook>& looks, const LookLayout& layout) {
    constexpr float kNearItsEnd = 0.35F;
    if (rough.levels.empty() && !rough.calibrate(looks)) return std::nullopt;
    std::vector<const cv::Mat*> low;
    std::vector<const cv::Mat*> high;
    for (size_t i = 0; i < looks.size(); ++i) {
        if (rough.levels[i] < kNearItsEnd) low.push_back(&looks[i].look);
        if (rough.levels[i] > 1 - kNearItsEnd) high.push_back(&looks[i].look);
    }
    Ruler ruler(average(low), average(high), rough.by_edges, layout);
    return ruler.calibrate(looks) ? std::optional{ruler} : std::nullopt;
}

}  // namespace framewise
