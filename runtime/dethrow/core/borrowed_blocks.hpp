// A program that keeps exceptions in exception_ptrs can need any number of blocks. If the firmware links malloc
// anyway, they come from there, and stay ours, so that releasing one needs no more code and is safe in an interrupt.
#ifndef DETHROW_BORROWED_BLOCKS_HPP
#define DETHROW_BORROWED_BLOCKS_HPP
#pragma GCC system_header

#include "storage.hpp"

namespace dethrow {

#if DETHROW_MAY_BORROW_HEAP
// It links nothing by itself, and leaves the unit's own calls of malloc as they are.
static void* linked_malloc(size_t) __attribute__((weakref("malloc")));

struct BorrowedBlock {
  BorrowedBlock* next;
  size_t size;
  BlockHeader header;
};

extern "C" inline void* dethrow_borrow_block(size_t size) {
  static BorrowedBlock* newest;
  for (BorrowedBlock* block = __atomic_load_n(&newest, __ATOMIC_ACQUIRE); block; block = block->next)
    if (block->size >= size && set_if_clear(block->header.taken)) return block + 1;
  void* const memory = linked_malloc ? linked_malloc(sizeof(BorrowedBlock) + size) : nullptr;
  if (!memory) out_of_storage();
  BorrowedBlock* const added = static_cast<BorrowedBlock*>(memory);
  *added = BorrowedBlock{nullptr, size, {1, false}};
  while (!replace_atomically(newest, added->next, added)) {
  }
  return added + 1;
}

// Mentioning that function is what puts it in the program.
DETHROW_INLINE void allow_borrowing() { __asm__ volatile("" : : "r"(&dethrow_borrow_block)); }
#else
DETHROW_INLINE void allow_borrowing() {}
#endif

}  // namespace dethrow

#endif
