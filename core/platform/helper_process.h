// A helper is this same program, started again to play one role and told what to do over a channel. It shares no
// memory, lock or signal handler with its host, so the host may have threads, and may treat SIGCHLD as it likes.
//
// The program may be anyone's that links the library, so its `main` cannot be asked to help. The helper takes over
// before `main`, and before the program's static constructors, whose side effects must not happen twice. So code that
// runs in a helper may use no global that needs a constructor; a `static` inside a function is fine. On Windows
// the libraries are linked in and need their constructors, so there it takes over after those.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace framewise {

/// An argument, and not a variable of the environment, which the helper's own children would inherit.
constexpr const char* kHelperMarker = "--framewise-helper";

enum class MessageKind : std::uint64_t {
    Started,  ///< A helper's first word.
    Crashed,  ///< Its last word, with the signal's number. `HelperProcess` keeps it to itself.
    Request,
    Share,   ///< How much of the request is done.
    Result,  ///< This and the next answer a request.
    Failure,
};

struct Message {
    MessageKind kind{};
    std::string bytes{};
};

struct MessageHeader {
    MessageKind kind{};
    std::uint64_t size = 0;
};

/// One end of a two-way line that carries whole messages.
class Channel {
public:
    explicit Channel(int handle) : handle_(handle) {}

    /// False if the other end has closed.
    bool send(MessageKind kind, std::string_view bytes) const;
    /// Waits for a message. Empty if the other end has closed.
    [[nodiscard]] std::optional<Message> receive() const;

    [[nodiscard]] int handle() const { return handle_; }

private:
    bool read_exactly(char* bytes, size_t size) const;

    int handle_;
};

/// Waits at most that long, and says for each whether it has something to receive or has closed.
[[nodiscard]] std::vector<bool> wait_for_any(const std::vector<Channel>& channels, std::chrono::milliseconds most);

/// The host's hold on a helper, which is killed with it.
class HelperProcess {
public:
    /// Throws an `Error` if no process can be started.
    explicit HelperProcess(const char* role);
    HelperProcess(const HelperProcess&) = delete;
    HelperProcess& operator=(const HelperProcess&) = delete;
    ~HelperProcess();

    [[nodiscard]] const Channel& channel() const { return channel_; }
    /// Waits for a message. Empty if the helper has ended.
    [[nodiscard]] std::optional<Message> receive();
    /// Once it has ended: how, such as "crashed with signal 11". Throws an `Error` if it never took up its role.
    [[nodiscard]] std::string cause_of_death();

    [[nodiscard]] double cpu_seconds() const;
    /// The memory that it has touched. Its addresses would not do, since a sanitizer reserves terabytes of them.
    [[nodiscard]] std::uintmax_t private_bytes() const;

private:
    /// The system's hold on it.
    struct Running;

    [[noreturn]] static void fail_to_start(const std::string& why);
    std::string how_it_ended();

    std::unique_ptr<Running> running_;
    Channel channel_{-1};
    bool has_started_ = false;
    int crash_signal_ = 0;
};

/// False where starting the program again would not reach this code, as in a plug-in, and in a set-user-ID program,
/// which must not work for whoever starts it.
[[nodiscard]] bool can_start_helpers();

/// What becomes of a helper whose host is killed.
enum class WhenOrphaned { Dies, ClearsUp };

#ifdef _WIN32
/// For `FRAMEWISE_HELPER`. A helper is in a job, so it always ends with its host.
void offer_role(const char* role, void (*play)(const Channel&));

#define FRAMEWISE_HELPER(entry, role, fate, play) \
    [[gnu::constructor]] void entry() {           \
        ::framewise::offer_role(role, play);      \
    }
#else
/// "crashed with signal 11 (Segmentation fault)".
[[nodiscard]] std::string crash_text(int signal);

/// If these are the arguments of a helper with that role, runs `play` and ends the process. For `FRAMEWISE_HELPER`.
void play_role_if_asked(int count, char** words, const char* role, WhenOrphaned fate, void (*play)(const Channel&));

/// Makes `play` what a `HelperProcess(role)` does. Put it in the source that names the role to `HelperProcess`, so that
/// the two are linked together. 101 is the earliest priority that a program may give a constructor.
#define FRAMEWISE_HELPER(entry, role, fate, play)                        \
    [[gnu::constructor(101)]] void entry(int count, char** words) {      \
        ::framewise::play_role_if_asked(count, words, role, fate, play); \
    }
#endif

}  // namespace framewise
