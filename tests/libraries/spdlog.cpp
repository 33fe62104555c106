// std: c++14
// package: libspdlog-dev
// library: spdlog fmt
// Loggers whose sinks and formats fail.
#define FMT_HEADER_ONLY
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include "scenarios.hpp"

struct FullSink : spdlog::sinks::base_sink<std::mutex> {
    void sink_it_(const spdlog::details::log_msg& message) override {
        if (message.level == spdlog::level::critical) throw 28;
        throw std::runtime_error("the disk is full, and has been for a while");
    }
    void flush_() override {}
};

void scenarios() {
    const std::string wide(600, 'x');
    const auto print = [](const std::string& error) { std::puts(error.c_str()); };
    attempt("sink", [&] {
        spdlog::logger logger("a name that is too long for a small string", std::make_shared<FullSink>());
        logger.set_error_handler(print);
        logger.info("{}", wide);
        logger.info(fmt::runtime("{} {:d}"), wide, "text");
        logger.critical("{}", wide);  // The sink's mutex must have been released.
    });
    attempt("no such folder", [] { spdlog::basic_logger_st("file", "/dev/null/log"); });
    attempt("name taken", [] { spdlog::create<FullSink>("twice"), spdlog::create<FullSink>("twice"); });
    spdlog::drop("twice");
    sweep("log", [&] {
        std::ostringstream text;
        spdlog::logger logger("swept", std::make_shared<spdlog::sinks::ostream_sink_mt>(text));
        logger.set_error_handler(print);
        logger.set_pattern("a literal that is too long for a small string [%l] %v");
        logger.enable_backtrace(2);
        logger.warn("{} {}", wide, 1);
        logger.dump_backtrace();
    });
}
