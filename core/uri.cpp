#include "core/uri.h"

#include <charconv>

#include <openssl/evp.h>

namespace framewise {

std::optional<std::string> from_base64(std::string_view text) {
    text = text.substr(0, text.find('='));
    std::string padded(text);
    padded.resize((text.size() + 3) / 4 * 4, 'A');  // The library takes whole groups of four.
    std::string bytes(padded.size(), '\0');
    if (EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<const unsigned char*>(padded.data()), static_cast<int>(padded.size())) < 0)
        return std::nullopt;
    bytes.resize(text.size() * 3 / 4);
    return bytes;
}

std::string percent_decoded(std::string_view text) {
    std::string plain;
    for (size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const bool is_escape = text[i] == '%' && i + 2 < text.size() &&
                               std::from_chars(&text[i + 1], &text[i + 1] + 2, byte, 16).ptr == &text[i + 1] + 2;
        plain += is_escape ? static_cast<char>(byte) : text[i];
        if (is_escape) i += 2;
    }
    return plain;
}

}  // namespace framewise
