#include "fiber.hpp"

namespace {
thread_local Fiber* running;
}

Fiber::Fiber(void (*body)()) : body_(body) {
    getcontext(&own_.registers);
    own_.registers.uc_stack.ss_sp = stack_;
    own_.registers.uc_stack.ss_size = sizeof stack_;
    makecontext(&own_.registers, &start, 0);
}

// This is all that a scheduler adds for dethrow: the context changes together with the stack.
void Fiber::switch_to(State& leaving, State& entering) {
    dethrow_switch_context(&leaving.exceptions, &entering.exceptions);
    swapcontext(&leaving.registers, &entering.registers);
}

void Fiber::start() noexcept {
    running->body_();
    running->finished_ = true;
    yield();
}

void Fiber::resume() {
    Fiber* const outer = running;
    running = this;
    switch_to(caller_, own_);
    running = outer;
}

void Fiber::yield() { switch_to(running->own_, running->caller_); }
