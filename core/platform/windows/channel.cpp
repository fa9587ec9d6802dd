// A channel is a pipe opened for overlapped calls, which is what lets one thread wait on many.
#include <algorithm>

#include "core/platform/helper_process.h"
#include "core/platform/windows/win32.h"

namespace framewise {
namespace {

Handle make_event() {
    return owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
}

/// Reads or writes all the bytes. False if the other end has closed.
template <typename Call>
bool transfer(Call call, HANDLE pipe, char* bytes, size_t size) {
    const Handle event = make_event();
    for (size_t done = 0; done < size;) {
        OVERLAPPED request{};
        request.hEvent = event.get();
        auto count = static_cast<DWORD>(std::min<size_t>(size - done, kMebibyte));
        if (!call(pipe, bytes + done, count, nullptr, &request) && GetLastError() != ERROR_IO_PENDING) return false;
        if (!GetOverlappedResult(pipe, &request, &count, TRUE)) return false;
        done += count;
    }
    return true;
}

bool has_news(const Channel& channel) {
    DWORD waiting = 0;
    return !PeekNamedPipe(handle_of(channel.handle()), nullptr, 0, nullptr, &waiting, nullptr) || waiting > 0;
}

/// A read of no bytes ends when there is something to read, and leaves it there.
void wait_for_news(const std::vector<Channel>& channels, std::chrono::milliseconds most) {
    const Handle event = make_event();
    std::vector<OVERLAPPED> requests(channels.size());
    size_t begun = 0;
    char nothing = 0;
    for (; begun < channels.size(); ++begun) {
        requests[begun].hEvent = event.get();
        if (ReadFile(handle_of(channels[begun].handle()), &nothing, 0, nullptr, &requests[begun])) break;
        if (GetLastError() != ERROR_IO_PENDING) break;
    }
    // Each read resets the event that they share, so one that ended meanwhile is looked for.
    if (begun == channels.size() && std::ranges::none_of(channels, has_news))
        WaitForSingleObject(event.get(), static_cast<DWORD>(most.count()));
    for (size_t i = 0; i < begun; ++i) {
        HANDLE pipe = handle_of(channels[i].handle());
        CancelIoEx(pipe, &requests[i]);
        DWORD count = 0;
        while (!GetOverlappedResult(pipe, &requests[i], &count, FALSE) && GetLastError() == ERROR_IO_INCOMPLETE)
            SwitchToThread();
    }
}

}  // namespace

// In one write if it is small, so that the messages of two threads do not mix.
bool Channel::send(MessageKind kind, std::string_view bytes) const {
    const MessageHeader header{kind, bytes.size()};
    std::string whole(reinterpret_cast<const char*>(&header), sizeof header);
    whole += bytes;
    return transfer(WriteFile, handle_of(handle_), whole.data(), whole.size());
}

bool Channel::read_exactly(char* bytes, size_t size) const {
    return transfer(ReadFile, handle_of(handle_), bytes, size);
}

std::vector<bool> wait_for_any(const std::vector<Channel>& channels, std::chrono::milliseconds most) {
    if (std::ranges::none_of(channels, has_news)) wait_for_news(channels, most);
    std::vector<bool> ready;
    for (const Channel& channel : channels) ready.push_back(has_news(channel));
    return ready;
}

}  // namespace framewise
