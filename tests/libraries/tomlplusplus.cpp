// std: c++17
// package: libtomlplusplus-dev
// library: toml++
// Parses documents with errors deep within tables and arrays, and copies and prints a good one.
#include <toml++/toml.h>

#include "scenarios.hpp"

static const char* const good = "title = 'a text that is too long for a small string'\n"
                                "[server]\nports = [1, 2, { backup = true }]\n[[user]]\nborn = 1979-05-27\n";

void scenarios() {
    for (const char* text : {"a = ", "a = [1, [2, 'a text that is too long for a small string", "a = 1\na = 2",
                             "[a]\nb = { c = 1, c = 2 }", "a = 1979-13-01", "a = \"\\q\"", "a = '\xff'"})
        attempt("parse", [&] { (void)toml::parse(text, std::string_view("settings.toml")); });
    attempt("no file", [] { (void)toml::parse_file("/no/such/file.toml"); });
    const toml::table table = toml::parse(good);
    attempt("no key", [&] { (void)table.at("client"); });
    sweep("parse", [] { (void)toml::parse(good); });
    sweep("copy", [&] { toml::table(table).insert("more", toml::array{1, "two"}); });
    sweep("print", [&] { std::ostringstream() << table; });
}
