#include <algorithm>
#include <array>
#include <cerrno>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/platform/helper_process.h"

namespace framewise {

bool Channel::read_exactly(char* bytes, size_t size) const {
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(handle_, bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        done += static_cast<size_t>(std::max<ssize_t>(count, 0));
    }
    return true;
}

// It allocates nothing, since a signal handler calls it. MSG_NOSIGNAL spares the host a SIGPIPE.
bool Channel::send(MessageKind kind, std::string_view bytes) const {
    MessageHeader header{kind, bytes.size()};
    std::array<iovec, 2> parts{{{&header, sizeof header}, {const_cast<char*>(bytes.data()), bytes.size()}}};
    msghdr message{};
    message.msg_iov = parts.data();
    message.msg_iovlen = parts.size();
    while (parts[0].iov_len + parts[1].iov_len > 0) {
        const ssize_t count = sendmsg(handle_, &message, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        auto sent = static_cast<size_t>(std::max<ssize_t>(count, 0));
        for (iovec& part : parts) {
            const size_t of_part = std::min(sent, part.iov_len);
            part = {static_cast<char*>(part.iov_base) + of_part, part.iov_len - of_part};
            sent -= of_part;
        }
    }
    return true;
}

std::vector<bool> wait_for_any(const std::vector<Channel>& channels, std::chrono::milliseconds most) {
    std::vector<pollfd> handles;
    for (const Channel& channel : channels) handles.push_back({channel.handle(), POLLIN, 0});
    poll(handles.data(), handles.size(), static_cast<int>(most.count()));
    std::vector<bool> ready;
    for (const pollfd& handle : handles) ready.push_back(handle.revents != 0);
    return ready;
}

}  // namespace framewise
