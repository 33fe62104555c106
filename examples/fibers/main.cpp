// Two fibers take turns inside their try blocks, their unwinding and their handlers.
#include <cstdio>

#include "fiber.hpp"

namespace {

struct Timeout {
    const char* device;
};

struct Connection {
    const char* device;
    explicit Connection(const char* name) : device(name) { std::printf("%s: opened\n", device); }
    ~Connection() {
        Fiber::yield();
        std::printf("%s: closed\n", device);
    }
};

void poll(const char* device) {
    Connection connection(device);
    Fiber::yield();
    throw Timeout{device};
}

void supervise(const char* device) {
    try {
        try {
            poll(device);
        } catch (...) {
            std::printf("%s: failed\n", device);
            Fiber::yield();
            throw;  // Its own exception, although the other fiber has caught one since.
        }
    } catch (const Timeout& timeout) {
        std::printf("%s: caught the timeout of %s\n", device, timeout.device);
    }
}

}  // namespace

int main() {
    static Fiber modem([] { supervise("modem"); }), sensor([] { supervise("sensor"); });
    while (!modem.finished() || !sensor.finished()) {
        if (!modem.finished()) modem.resume();
        if (!sensor.finished()) sensor.resume();
    }
}
