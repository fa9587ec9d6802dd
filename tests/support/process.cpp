#include "tests/support/process.h"

#include <nlohmann/json.hpp>

#include "core/text.h"

namespace framewise {

Json Finished::json() const {
    return Json::parse(out);
}

std::string framewise_binary() {
    const char* const another = std::getenv("FRAMEWISE");
    return another != nullptr ? another : FRAMEWISE_BINARY;
}

Finished run_shell(const std::string& script, const Path& folder) {
    return run_program({"sh", "-c", script, framewise_binary()}, folder);
}

Finished run_framewise(std::vector<std::string> words, const Path& folder) {
    words.insert(words.begin(), framewise_binary());
    return run_program(words, folder);
}

void run_ffmpeg(const std::string& input_options, const Path& input, const std::string& options, const Path& output) {
    std::vector<std::string> words = split("ffmpeg -v error -y " + input_options + " -i", " ");
    words.push_back(input.string());
    for (const std::string& word : split(options, " ")) words.push_back(word);
    words.push_back(output.string());
    if (const Finished ffmpeg = run_program(words); ffmpeg.status != 0)
        throw std::runtime_error("ffmpeg: " + ffmpeg.err);
}

}  // namespace framewise
