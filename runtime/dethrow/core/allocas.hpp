// The jump to a handler gives back the stack that its try block took with alloca. So that memory comes from here.
#ifndef DETHROW_ALLOCAS_HPP
#define DETHROW_ALLOCAS_HPP
#pragma GCC system_header

#ifdef DETHROW_NATIVE
#include "traits.hpp"
#else
#include "storage.hpp"
#endif

namespace dethrow {

// A local of the function, whose end frees it all.
class Allocas {
  struct alignas(__BIGGEST_ALIGNMENT__ < 16 ? __BIGGEST_ALIGNMENT__ : 16) Taken { Taken* earlier; };
  Taken* latest = nullptr;

#ifdef DETHROW_NATIVE
  static void* allocate(size_t size) noexcept { return __builtin_malloc(size); }
  static void deallocate(void* memory) noexcept { __builtin_free(memory); }
#endif

 public:
  Allocas() = default;
  Allocas(const Allocas&) = delete;
  ~Allocas() {
    while (Taken* taken = latest) {
      latest = taken->earlier;
      deallocate(taken);
    }
  }

  void* take(size_t size) noexcept {
    Taken* taken = static_cast<Taken*>(allocate(sizeof(Taken) + size));
    taken->earlier = latest;
    latest = taken;
    return taken + 1;
  }
};

}  // namespace dethrow

#endif
