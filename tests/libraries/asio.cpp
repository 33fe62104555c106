// std: c++17
// package: libasio-dev
// library: asio
// An event loop whose handlers throw, and which then goes on.
#include <asio/io_context.hpp>
#include <asio/ip/address.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/strand.hpp>
#include <asio/streambuf.hpp>
#include <asio/use_future.hpp>

#include "scenarios.hpp"

// If a strand's mutex cannot be allocated, its destructor follows a pointer that has not been set.
static auto strand_of(asio::io_context& loop) {
    return without_failures([&] { return asio::make_strand(loop); });
}

void scenarios() {
    const std::string text = "a text that is too long for a small string";
    attempt("address", [] { asio::ip::make_address("no address"); });
    attempt("buffer", [] { asio::streambuf(8).prepare(9); });
    asio::io_context loop;
    auto strand = strand_of(loop);
    asio::steady_timer timer(loop, std::chrono::hours(1));
    asio::post(loop, [text] { throw std::runtime_error(text); });
    asio::post(strand, [text] { throw 3; });
    asio::post(strand, [&] { timer.cancel(); });
    timer.async_wait([text](std::error_code error) { throw std::system_error(error, text); });
    auto result = asio::post(loop, asio::use_future([text]() -> int { throw std::logic_error(text); }));
    while (!loop.stopped()) attempt("run", [&] { loop.run(); });
    attempt("future", [&] { result.get(); });
    sweep("loop", [&] {
        asio::io_context own;
        asio::steady_timer due(own, std::chrono::seconds(0));
        due.async_wait([text](std::error_code) { text + text; });
        asio::post(strand_of(own), [text, &own] { asio::post(own, [text] {}); });
        own.run();
    });
}
