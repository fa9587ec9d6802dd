#include "extract/cue/discriminant.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/statistics.h"

namespace framewise {

MeanLook average(const std::vector<const cv::Mat*>& looks, const DiscriminantOptions& options) {
    const size_t count = std::min(looks.size(), options.most_averaged);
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

Discriminant::Discriminant(MeanLook from, MeanLook to, bool of_edges, const LookLayout& layout,
                           const DiscriminantOptions& options)
    : zero(std::move(from)), one(std::move(to)), by_edges(of_edges), options_(options) {
    const cv::Mat inside = layout.inside(by_edges);
    for (int i = 0; i < inside.cols; ++i) {
        const float origin = by_edges ? kNoEdge : zero.mean.at<float>(i);
        const float span = one.mean.at<float>(i) - origin;
        // The numbers that differ most between the looks, and vary least within them. The fainter look is mostly world.
        const float spread = one.variance.at<float>(i) + zero.variance.at<float>(i) * options_.faint_variance_share +
                             options_.noise_variance;
        const float weight = span * (one.mean.at<float>(i) - zero.mean.at<float>(i)) / spread;
        if (inside.at<uchar>(i) != 0 && std::abs(span) > options_.least_span && weight > 0)
            features_.push_back({i, origin, 1 / span, weight, by_edges ? layout.brightness_at(i) : 0});
    }
    const auto kept =
        features_.begin() + static_cast<std::ptrdiff_t>(std::min(features_.size(), options_.most_features));
    std::ranges::nth_element(features_, kept, std::greater{}, &Feature::weight);
    features_.erase(kept, features_.end());
}

float Discriminant::level(const cv::Mat& look) const {
    const uchar* numbers = look.ptr();
    float sum = 0;
    float total = 1e-6F;
    for (const Feature& feature : features_) {
        sum +=
            feature.weight * std::min(std::max((static_cast<float>(numbers[feature.at]) - feature.zero) * feature.scale,
                                               -options_.overshoot),
                                      1 + options_.overshoot);
        total += feature.weight;
    }
    return static_cast<float>((sum / total - low_) / (high_ - low_));
}

float Discriminant::shade(const cv::Mat& look) const {
    if (!by_edges) return level(look);
    const uchar* numbers = look.ptr();
    float sum = 0;
    float total = 1e-6F;
    for (const Feature& feature : features_) {
        sum += feature.weight * (static_cast<float>(numbers[feature.at]) - feature.zero) * feature.scale *
               static_cast<float>(room_to_white(numbers[feature.brightness_at]));
        total += feature.weight *
                 static_cast<float>(room_to_white(static_cast<int>(one.mean.at<float>(feature.brightness_at))));
    }
    return static_cast<float>((sum / total - low_) / (high_ - low_));
}

bool Discriminant::calibrate(const std::vector<KeptLook>& looks) {
    low_ = 0;
    high_ = 1;
    levels.clear();
    for (const KeptLook& look : looks) levels.push_back(level(look.look));
    double low = std::ranges::min(levels);
    double high = std::ranges::max(levels);
    for (int round = 0; round < options_.clustering_rounds && high - low >= options_.least_gap; ++round) {
        std::vector<double> under;
        std::vector<double> over;
        for (const float value : levels) (value < (low + high) / 2 ? under : over).push_back(value);
        low = median(under);
        high = median(over);
    }
    if (high - low < options_.least_gap || high < options_.least_gap) return false;
    low_ = low;
    high_ = high;
    for (float& value : levels) value = static_cast<float>((value - low) / (high - low));
    return true;
}

std::optional<Discriminant> refined(Discriminant rough, const std::vector<KeptLook>& looks, const LookLayout& layout,
                                    const DiscriminantOptions& options) {
    if (rough.levels.empty() && !rough.calibrate(looks)) return std::nullopt;
    std::vector<const cv::Mat*> low;
    std::vector<const cv::Mat*> high;
    for (size_t i = 0; i < looks.size(); ++i) {
        if (rough.levels[i] < options.cluster_reach) low.push_back(&looks[i].look);
        if (rough.levels[i] > 1 - options.cluster_reach) high.push_back(&looks[i].look);
    }
    Discriminant discriminant(average(low, options), average(high, options), rough.by_edges, layout);
    return discriminant.calibrate(looks) ? std::optional{discriminant} : std::nullopt;
}

}  // namespace framewise
