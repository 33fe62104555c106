// std: c++11
// package: libutfcpp-dev
// library: utf8cpp
// Converts damaged UTF-8.
#include <utf8cpp/utf8.h>

#include "scenarios.hpp"

void scenarios() {
    const std::string good = "a text that is too long for a small string: \xc3\xa9\xf0\x9f\x98\x80";
    for (const char* tail : {"", "\xff", "\xc3", "\xc0\x80", "\xed\xa0\x80"})
        attempt("to UTF-16", [&] { utf8::utf8to16(good + tail); });
    attempt("lone surrogate", [&] { utf8::utf16to8(utf8::utf8to16(good) + char16_t(0xd800)); });
    attempt("beyond Unicode", [&] { utf8::utf32to8(utf8::utf8to32(good) + char32_t(0x110000)); });
    attempt("outside its range", [&] { utf8::iterator<const char*>(&good[0], &good[1], &good[2]); });
    sweep("repair", [&] { utf8::utf32to8(utf8::utf8to32(utf8::replace_invalid(good + "\xff" + good))); });
}
