// A fiber with its own stack, and its own try blocks, cleanups and caught exceptions.
#pragma once

#include <dethrow/context.h>
#include <ucontext.h>

class Fiber {
public:
    explicit Fiber(void (*body)());
    Fiber(const Fiber&) = delete;

    // Runs the fiber until it yields or returns.
    void resume();
    static void yield();
    bool finished() const { return finished_; }

private:
    struct State {
        ucontext_t registers;
        dethrow_context exceptions;  // All zeros in a new fiber.
    };

    static void start() noexcept;
    static void switch_to(State& leaving, State& entering);

    void (*body_)();
    bool finished_ = false;
    State own_{}, caller_{};
    alignas(16) char stack_[64 * 1024];
};
