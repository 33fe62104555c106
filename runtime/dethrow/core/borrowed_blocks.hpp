// Firmware with many tasks, or that keeps exceptions in exception_ptrs, can need any number of blocks. They are borrowed
// from a heap that it links anyway, and stay ours: releasing one then needs no more code, and is safe in an interrupt.
#ifndef DETHROW_BORROWED_BLOCKS_HPP
#define DETHROW_BORROWED_BLOCKS_HPP
#pragma GCC system_header

#include "storage.hpp"

namespace dethrow {

#if DETHROW_MAY_BORROW_HEAP
#ifdef DETHROW_BORROW
inline void* memory_to_borrow(size_t bytes) { return DETHROW_BORROW(bytes); }
#else
// It links nothing by itself, and leaves the unit's own calls of malloc as they are.
static void* linked_malloc(size_t) __attribute__((weakref("malloc")));
inline void* memory_to_borrow(size_t bytes) { return linked_malloc ? linked_malloc(bytes) : nullptr; }
#endif

struct BorrowedBlock {
  BorrowedBlock* next;
  size_t size;
  BlockHeader header;
};

inline void* borrow_block(size_t size) {
  static BorrowedBlock* newest;
  for (BorrowedBlock* block = __atomic_load_n(&newest, __ATOMIC_ACQUIRE); block; block = block->next)
    if (block->size >= size && set_if_clear(block->header.taken)) return block + 1;
  void* const memory = memory_to_borrow(sizeof(BorrowedBlock) + size);
  if (!memory) return nullptr;
  BorrowedBlock* const added = static_cast<BorrowedBlock*>(memory);
  *added = BorrowedBlock{nullptr, size, {1, false}};
  while (!replace_atomically(newest, added->next, added)) {
  }
  return added + 1;
}
#endif

#if DETHROW_MAY_BORROW_HEAP && !defined(DETHROW_BORROW)
DETHROW_INLINE void allow_borrowing() { borrow = &borrow_block; }
#else
DETHROW_INLINE void allow_borrowing() {}
#endif

}  // namespace dethrow

#endif
