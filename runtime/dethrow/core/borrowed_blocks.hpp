// Firmware that has many tasks, keeps exceptions or has markers can need any number of records. They are cut to
// size from a static reserve, and then from a heap if one is linked anyway. They stay ours: releasing one then needs no
// more code, and is safe in an interrupt.
#ifndef DETHROW_BORROWED_BLOCKS_HPP
#define DETHROW_BORROWED_BLOCKS_HPP
#pragma GCC system_header

#include "storage.hpp"

namespace dethrow {

#if DETHROW_BORROWS_BLOCKS
#ifdef DETHROW_BORROW
inline void* borrow_from_heap(size_t bytes) { return DETHROW_BORROW(bytes); }
#elif DETHROW_MAY_BORROW_HEAP
// It links nothing by itself, and leaves the unit's own calls of malloc as they are.
static void* linked_malloc(size_t) __attribute__((weakref("malloc")));
inline void* borrow_from_heap(size_t bytes) { return linked_malloc ? linked_malloc(bytes) : nullptr; }
#else
inline void* borrow_from_heap(size_t) { return nullptr; }
#endif

inline void* borrow_from_reserve(size_t bytes) {
  alignas(storage_alignment) static char reserve[DETHROW_RESERVE_BYTES];
  static char* unused = reserve;
  for (char* start = reserve; bytes <= static_cast<size_t>(reserve + sizeof reserve - start);)
    if (replace_atomically(unused, start, start + bytes)) return start;
  return nullptr;
}

struct BorrowedBlock {
  BorrowedBlock* next;
  size_t size;
  BlockHeader header;
};

inline void* borrow_block(size_t size) {
  static BorrowedBlock* newest;
  size = (size + storage_alignment - 1) & -storage_alignment;
  for (BorrowedBlock* block = load_atomically(newest); block; block = block->next)
    if (block->size >= size && set_if_clear(block->header.taken)) return block + 1;
  void* memory = borrow_from_reserve(sizeof(BorrowedBlock) + size);
  if (!memory && !(memory = borrow_from_heap(sizeof(BorrowedBlock) + size))) return nullptr;
  BorrowedBlock* const added = static_cast<BorrowedBlock*>(memory);
  *added = BorrowedBlock{nullptr, size, {1, false}};
  while (!replace_atomically(newest, added->next, added)) {
  }
  return added + 1;
}
#endif

// Calling it is what links the code above.
DETHROW_INLINE void allow_borrowing() {
#if DETHROW_BORROWS_BLOCKS && !defined(DETHROW_BORROW)
  borrow = &borrow_block;
#endif
}

// For a record of which there may be any number at once, even if nothing throws.
DETHROW_INLINE void* allocate_one_of_many(size_t size) { return allow_borrowing(), allocate(size); }

}  // namespace dethrow

#endif
