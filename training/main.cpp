// Trains the hitlag model, and judges it by leaving games out. docs/training.md explains the steps. Each keeps its
// result in the work folder, and is not done again while that is there.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <ranges>

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/platform.h"
#include "core/text.h"
#include "model/fit.h"
#include "model/model_file.h"
#include "model/teach.h"
#include "training/examples.h"
#include "training/scoring.h"

namespace framewise::training {
namespace {

struct Plan {
    Path work;
    Path out;
    std::vector<Path> corpora;
    std::vector<std::string> groups;
    ExampleOptions examples;
    int rendered_steps = 11'000;
    int room_steps = 900;
    int tuning_steps = 300;
    int last_steps = 2200;
};

struct Stage {
    std::string name;
    int steps = 0;
    float rate = 0;
    unsigned first_draw = 0;  ///< So that each stage draws anew.
    Mix mix;
};

class Training {
public:
    explicit Training(const Plan& plan)
        : plan_(plan), cases_(list_cases(plan.corpora)), examples_(plan.work, cases_, plan.examples) {}

    void run() {
        const HitlagModel close = fitted(
            {"close", plan_.rendered_steps, 0.0025F, 0, {.close = 0.75, .has_room = false}}, {"", random_weights(1)});
        const HitlagModel rendered = fitted({"rendered", plan_.room_steps, 0.002F, 1U << 30, {}}, close);
        std::vector<Answer> left_out;
        std::vector<Answer> taught;
        for (const std::string& group : plan_.groups) {
            const std::vector<std::string> listed = CLI::detail::split(group, ',');
            const HitlagModel without =
                tuned(tuning("without-" + join(listed, "-"), plan_.tuning_steps, listed), rendered);
            for (const std::string& game : listed) judge(without, game, left_out, taught);
        }
        const Calibration calibration = calibrated(left_out);
        const Calibration taught_calibration = calibrated(taught);
        print("Left out, with a box", left_out, true);
        print("Left out, with none", left_out, false);
        print("Left out, after one reviewed take", taught, true);
        if (plan_.out.empty()) return;
        Stage last = tuning("all", plan_.last_steps, {});
        last.rate = 0.0015F;
        last.mix = {.real = 0.6, .plain = 0.35, .per_recording = 0.5, .close = 0.1};
        HitlagModel model = tuned(last, rendered);
        model.calibration = calibration;
        model.taught_calibration = taught_calibration;
        write_atomically(plan_.out, model_text(model));
    }

private:
    static Stage tuning(std::string name, int steps, const std::vector<std::string>& left_out) {
        return {std::move(name),
                steps,
                0.0012F,
                (1U << 30) + 5'000'000,
                {.real = 0.45, .close = 0.1, .left_out = {left_out.begin(), left_out.end()}}};
    }

    /// Only part of the way to the fitted weights, which are better on those games and worse on others.
    HitlagModel tuned(const Stage& stage, const HitlagModel& from) {
        constexpr float kShare = 0.9F;
        HitlagModel model = fitted(stage, from);
        std::ranges::transform(from.weights, model.weights, model.weights.begin(),
                               [](float before, float after) { return std::lerp(before, after, kShare); });
        return model;
    }

    HitlagModel fitted(const Stage& stage, HitlagModel model) {
        constexpr int kReports = 20;
        const Path file = plan_.work / (stage.name + ".json");
        if (!exists(file)) {
            double sum = 0;
            const int every = std::max(stage.steps / kReports, 1);
            const auto report = [&](int step, const Loss& loss) {
                sum += loss.frames;
                if ((step + 1) % every == 0)
                    std::cerr << fmt::format("{}: step {} of {}, loss {:.4f}\n", stage.name, step + 1, stage.steps,
                                             std::exchange(sum, 0) / every);
            };
            fit(model.weights, [&](unsigned number) { return examples_.draw(stage.first_draw + number, stage.mix); },
                {.steps = stage.steps,
                 .examples_a_step = 8,
                 .rate = stage.rate,
                 .decay = 0.04F,
                 .threads = plan_.examples.threads,
                 .report = report});
            write_atomically(file, model_text(model));
        }
        return model_from_text(read_bytes(file, kMostLearnedBytes));
    }

    /// The lesson is the game's first recording that has three events.
    void judge(const HitlagModel& model, const std::string& game, std::vector<Answer>& untaught,
               std::vector<Answer>& taught) const {
        auto cases = cases_ | std::views::filter([&](const CorpusCase& known) { return known.game == game; });
        if (cases.empty()) throw std::runtime_error("the corpus has no game named " + game);
        for (const CorpusCase& known : cases) untaught.push_back(answer_of(model, known, examples_.plain(known)));
        const auto lesson =
            std::ranges::find_if(cases, [](const CorpusCase& known) { return known.events.size() >= 3; });
        if (lesson == cases.end()) return;
        const HitlagModel pupil = teach(model, {examples_.plain(*lesson).example}, {.threads = plan_.examples.threads});
        for (const CorpusCase& known : cases) {
            if (&known != &*lesson) taught.push_back(answer_of(pupil, known, examples_.plain(known)));
        }
    }

    static Calibration fitted_without(const std::vector<Answer>& answers, const std::string& game) {
        Tally tally;
        for (const Answer& answer : answers) {
            if (answer.known->game != game) tally.add(answer, true, {.least_confidence = 0});
        }
        return calibrate(tally.outcomes);
    }

    /// Gives each answer the calibration of the other games, and returns that of them all.
    static Calibration calibrated(std::vector<Answer>& answers) {
        for (Answer& answer : answers) answer.series.calibration = fitted_without(answers, answer.known->game);
        return fitted_without(answers, "");
    }

    static void print(std::string_view title, const std::vector<Answer>& answers, bool has_box) {
        std::map<std::string, Tally> games;
        Tally all;
        for (const Answer& answer : answers) {
            games[answer.known->game].add(answer, has_box);
            all.add(answer, has_box);
        }
        std::cout << title << '\n';
        for (const auto& [game, tally] : games) std::cout << fmt::format("  {:12} {}\n", game, tally.text());
        std::cout << fmt::format("  {:12} {}\n", "all", all.text()) << reliability_text(all.outcomes) << std::flush;
    }

    const Plan& plan_;
    std::vector<CorpusCase> cases_;
    Examples examples_;
};

int train(int count, char** words) {
    Plan plan;
    plan.examples.threads = static_cast<int>(usable_cores());
    CLI::App app("Trains the hitlag model, and scores it on games that were left out.", "train_hitlag");
    app.option_defaults()->always_capture_default();
    app.add_option("CORPUS", plan.corpora, "Folders that hold hitlag/GAME-TAKE/")
        ->required()
        ->check(CLI::ExistingDirectory);
    app.add_option("--work", plan.work, "A folder for the examples and each step's weights: about 12 GB")->required();
    app.add_option("--leave-out", plan.groups, "Games to leave out together, with commas between; once for each group")
        ->required()
        ->allow_extra_args(false);
    app.add_option("--out", plan.out, "Then train on all the games, and write that model here");
    app.add_option("--fights", plan.examples.fights, "Made-up games to render")->check(CLI::PositiveNumber);
    app.add_option("--pieces", plan.examples.pieces_a_game, "Disguised pieces of each real game")
        ->check(CLI::PositiveNumber);
    app.add_option("--steps", plan.rendered_steps, "Steps on close views of the rendered fights")
        ->check(CLI::PositiveNumber);
    app.add_option("--room-steps", plan.room_steps, "Further steps on whole views of them")->check(CLI::PositiveNumber);
    app.add_option("--tuning-steps", plan.tuning_steps, "Further steps without each group")->check(CLI::PositiveNumber);
    app.add_option("--last-steps", plan.last_steps, "Further steps with all the games")->check(CLI::PositiveNumber);
    app.add_option("-j,--jobs", plan.examples.threads, "Threads. The weights are the same with any number")
        ->check(CLI::Range(1, 512));
    CLI11_PARSE(app, count, words);
    keep_freed_memory();
    cv::setNumThreads(0);
    Training(plan).run();
    return 0;
}

}  // namespace
}  // namespace framewise::training

int main(int count, char** words) {
    try {
        return framewise::training::train(count, words);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 2;
    }
}
