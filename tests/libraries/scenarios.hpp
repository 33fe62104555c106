// The main function of a driver: it runs the driver's scenarios, and counts the allocations that they leave behind.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <new>
#include <sstream>
#include <string>
#include <typeinfo>
#include <vector>

static long live = 0;
void* operator new(std::size_t size) {
    void* block = std::malloc(size ? size : 1);
    if (!block) throw std::bad_alloc();
    ++live;
    return block;
}
void operator delete(void* block) noexcept {
    if (block) --live;
    std::free(block);
}
void* operator new[](std::size_t size) { return operator new(size); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t) noexcept { operator delete(block); }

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

void scenarios();

int main() {
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    scenarios();  // The first round warms up statics.
    const long before = live;
    scenarios();
    std::printf("live allocations: %ld\n", live - before);
}
