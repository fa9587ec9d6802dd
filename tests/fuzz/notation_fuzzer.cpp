// For libFuzzer; .ci/release builds and runs it.
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/notation_laws.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer gives the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, size_t count) {
    if (!framewise::keeps_the_laws_of_notation({reinterpret_cast<const char*>(bytes), count})) std::abort();
    return 0;
}
