// The parts of this folder's interface that are the same on every system.
#include <algorithm>

#include <fmt/core.h>

#include "core/platform.h"
#include "core/platform/helper_process.h"
#include "core/platform/program.h"
#include "core/text.h"
#include "core/typed_error.h"

namespace framewise {

std::optional<Message> Channel::receive() const {
    // In pieces, so that a wild size from a dying helper takes no more memory than what it really sends.
    constexpr size_t kPieceBytes = size_t{1} << 20;
    MessageHeader header;
    if (!read_exactly(reinterpret_cast<char*>(&header), sizeof header)) return std::nullopt;
    Message message{header.kind};
    while (message.bytes.size() < header.size) {
        const size_t had = message.bytes.size();
        message.bytes.resize(had + std::min<size_t>(kPieceBytes, header.size - had));
        if (!read_exactly(&message.bytes[had], message.bytes.size() - had)) return std::nullopt;
    }
    return message;
}

std::optional<Message> HelperProcess::receive() {
    std::optional<Message> message = channel_.receive();
    if (message && message->kind == MessageKind::Started) has_started_ = true;
    if (message && message->kind == MessageKind::Crashed) {
        crash_signal_ = static_cast<unsigned char>(message->bytes[0]);
        return std::nullopt;
    }
    return message;
}

std::string HelperProcess::cause_of_death() {
    std::string cause = how_it_ended();
    if (!has_started_) fail_to_start("it " + cause);
    return cause;
}

void HelperProcess::fail_to_start(const std::string& why) {
    throw TypedError(ErrorKind::System, own_executable().string(), "a worker cannot be started: " + why);
}

std::string timeout_text(double most_seconds) {
    return fmt::format("timed out: it did not finish in {} s, and was stopped", number_text(most_seconds, 3));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace framewise
