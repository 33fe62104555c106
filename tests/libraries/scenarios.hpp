// What all drivers share. A driver defines scenarios(); main() runs it twice, and counts the allocations that the
// second round leaves behind. $SWEEP_POINTS asks for a sweep of about that many allocations of a whole round.
#pragma once

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <new>
#include <sstream>
#include <string>
#include <typeinfo>
#include <vector>

static long all_allocations = 0, live_allocations = 0, allocations_before_failure = -1;
static bool sweeps_are_on = false;

void* operator new(std::size_t size) {
    if (allocations_before_failure >= 0 && allocations_before_failure-- == 0) throw std::bad_alloc();
    void* block = std::malloc(size ? size : 1);
    if (!block) throw std::bad_alloc();
    ++all_allocations, ++live_allocations;
    return block;
}
void operator delete(void* block) noexcept {
    if (block) --live_allocations;
    std::free(block);
}
void* operator new[](std::size_t size) { return operator new(size); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t) noexcept { operator delete(block); }

// No allocation fails within `work`. It is for code whose behaviour would then be undefined, even natively.
template <class Work> auto without_failures(Work work) -> decltype(work()) {
    struct Pause {
        const long left = allocations_before_failure;
        Pause() { allocations_before_failure = -1; }
        ~Pause() { allocations_before_failure = left; }
    } pause;
    return work();
}

template <class Work> void attempt(const char* name, Work work) {
    try {
        work();
        std::printf("%s: done\n", name);
    } catch (const std::exception& error) {
        std::printf("%s: %s: %s\n", name, typeid(error).name(), error.what());
    } catch (int code) {
        std::printf("%s: int %d\n", name, code);
    } catch (...) {
        std::printf("%s: something else\n", name);
    }
}

// Runs `work` in a process of its own, where the allocation of this number fails, and says how it ended.
enum class Ending { clean = 10, leaked, unreached, terminated };
template <class Work> Ending fail_allocation(long number, Work& work) {
    if (fork() == 0) {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO), dup2(nowhere, STDERR_FILENO);
        const long before = live_allocations;
        allocations_before_failure = number;
        try { work(); } catch (...) {}
        if (allocations_before_failure >= 0) _exit(int(Ending::unreached));
        _exit(int(live_allocations == before ? Ending::clean : Ending::leaked));
    }
    int status;
    wait(&status);
    return WIFEXITED(status) ? Ending(WEXITSTATUS(status)) : Ending::terminated;
}

// Lists the allocations after whose failure `work` leaks or terminates.
template <class Work> void fail_every(long stride, const char* name, Work work) {
    std::printf("sweep of %s:", name);
    long number = 0;
    for (Ending ending; (ending = fail_allocation(number, work)) != Ending::unreached; number += stride)
        if (ending != Ending::clean) std::printf(" %ld %s,", number, ending == Ending::leaked ? "leaks" : "terminates");
    std::printf(" %ld allocations\n", number);
}

// Fails each allocation of `work` in turn.
template <class Work> void sweep(const char* name, Work work) {
#ifdef __OPTIMIZE__
    const bool allocations_may_be_elided = true;  // Two right builds could then number them differently.
#else
    const bool allocations_may_be_elided = false;
#endif
    if (sweeps_are_on && !allocations_may_be_elided) fail_every(1, name, work);
    else attempt(name, work);
}

void scenarios();

void run_scenarios() {
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    scenarios();  // The first round warms up statics.
    if (const char* points = std::getenv("SWEEP_POINTS"))
        fail_every(all_allocations / std::atol(points) + 1, "all scenarios", scenarios);
    sweeps_are_on = true;
    const long before = live_allocations;
    scenarios();
    std::printf("live allocations: %ld\n", live_allocations - before);
}

int main() { run_scenarios(); }
