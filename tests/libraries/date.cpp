// std: c++14
// package: libhowardhinnant-date-dev
// headers: date
// Formats and parses dates through streams that throw when they fail.
#include <date/date.h>

#include "scenarios.hpp"

static date::sys_seconds parse(const std::string& format, const std::string& text) {
    std::istringstream in(text);
    in.exceptions(std::ios::failbit | std::ios::badbit);
    date::sys_seconds time;
    in >> date::parse(format, time);
    return time;
}

void scenarios() {
    const std::string format = "on the day %F, at the time %T";
    for (const char* text : {"on the day 2020-02-29, at the time 10:20:30", "on the day 2021-02-29, at the time 10:20:30",
                             "on the day 2020-02-29, at the time 25:00:00", "on the night"})
        attempt("parse", [&] { std::puts(date::format("%A %d %B %Y", parse(format, text)).c_str()); });
    attempt("no such field", [] { date::format("a long text before the year %Y", std::chrono::seconds(5)); });
    attempt("no zone", [] { date::format("%F %Z", date::local_days(date::year(2020) / 1 / 1)); });
    const date::sys_seconds time = date::sys_days(date::year(2020) / 2 / 29);
    sweep("format", [&] { date::format(format, time); });
    sweep("parse", [&] { parse(format, "on the day 2020-02-29, at the time 10:20:30"); });
}
