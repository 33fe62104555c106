// std: c++11
// package: libprotozero-dev
// library: protozero
// Reads protocol buffers that are cut short or malformed, and writes nested ones.
#include <protozero/buffer_fixed.hpp>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "scenarios.hpp"

static std::string encode() {
    std::string bytes;
    protozero::pbf_writer outer(bytes);
    for (int row = 0; row < 3; ++row) {
        protozero::pbf_writer inner(outer, 1);
        inner.add_string(2, "a text that is too long for a small string");
    }
    return bytes;
}

static void decode(const std::string& bytes) {
    std::vector<std::string> rows;
    for (protozero::pbf_reader outer(bytes); outer.next(1);)
        for (auto inner = outer.get_message(); inner.next(2);) rows.push_back(inner.get_string());
}

void scenarios() {
    attempt("cut short", [] { decode(encode().substr(0, 100)); });
    attempt("wire type", [] { decode(encode() + "\x0f"); });
    attempt("long varint", [] { decode(encode() + std::string(11, '\x80')); });
    attempt("tag", [] { decode(encode() + "\x02"); });
    attempt("full", [] {
        char room[8];
        protozero::fixed_size_buffer_adaptor buffer(room, sizeof room);
        protozero::basic_pbf_writer<protozero::fixed_size_buffer_adaptor>(buffer).add_string(1, encode());
    });
    sweep("round trip", [] { decode(encode()); });
}
