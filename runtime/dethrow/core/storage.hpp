// Memory for records that outlive the frame that makes them. Blocks are static, since an exception can outlive
// its thread, and each thread returns to the block it used last, so that threads do not share cache lines.
#ifndef DETHROW_STORAGE_HPP
#define DETHROW_STORAGE_HPP
#pragma GCC system_header

#include "../context.h"
#include "../fatal.hpp"
#include "../port/atomics.hpp"
#include "traits.hpp"

namespace dethrow {

constexpr size_t storage_alignment = __BIGGEST_ALIGNMENT__ < 16 ? __BIGGEST_ALIGNMENT__ : 16;

// On a hosted system its last word is padding, where positions.hpp notes an entry's place.
struct alignas(storage_alignment) BlockHeader {
  AtomicFlag taken;
  bool on_heap;
#if DETHROW_HOSTED
  const void* padding[8 / sizeof(void*)];
#endif
};

struct alignas(DETHROW_HOSTED ? 64 : storage_alignment) Block {
  BlockHeader header;
  unsigned char bytes[DETHROW_BLOCK_BYTES - sizeof(BlockHeader)];
};

extern "C" {
DETHROW_SHARED Block dethrow_blocks_v1[DETHROW_BLOCKS];
}

DETHROW_INLINE bool take(Block& block) { return set_if_clear(block.header.taken); }

// Looking first leaves another core's cache line alone.
DETHROW_INLINE bool seems_free(Block& block) {
  return !DETHROW_HOSTED || !__atomic_load_n(&block.header.taken, __ATOMIC_RELAXED);
}

DETHROW_INLINE void* take_one_of(size_t first, size_t end, size_t size, const void* avoided = nullptr) {
  if (size <= sizeof(Block::bytes))
    for (Block* block = dethrow_blocks_v1 + first; block != dethrow_blocks_v1 + end; ++block)
      if ((!avoided || block != avoided) && seems_free(*block) && take(*block)) return block->bytes;
  return nullptr;
}

// The last blocks are kept for when there is no heap to turn to: for bad_alloc, and for an RTOS's interrupts.
#if (DETHROW_HOSTED && !defined(DETHROW_NO_HEAP)) || defined(DETHROW_BORROW)
constexpr size_t ordinary_blocks = DETHROW_BLOCKS - DETHROW_BLOCKS / 4;
#else
constexpr size_t ordinary_blocks = DETHROW_BLOCKS;
#endif

// Only a program that needs borrowed_blocks.hpp links it.
#if DETHROW_BORROWS_BLOCKS && defined(DETHROW_BORROW)
inline void* borrow_block(size_t size);
constexpr void* (*borrow)(size_t) = &borrow_block;
#elif DETHROW_BORROWS_BLOCKS
DETHROW_SHARED void* (*borrow)(size_t);
#endif

__attribute__((noinline)) inline void* allocate_anywhere(size_t size) {
#if DETHROW_HOSTED
  // Another thread may favour our last block. Taking it again once it is free would keep the two together.
  if (void* memory = take_one_of(0, ordinary_blocks, size, DETHROW_CONTEXT()->spare_block)) return memory;
#endif
  if (void* memory = take_one_of(0, ordinary_blocks, size)) return memory;
#ifndef DETHROW_NO_HEAP
  if (BlockHeader* header = static_cast<BlockHeader*>(DETHROW_ALLOCATE(sizeof(BlockHeader) + size))) {
    header->on_heap = true;
    return header + 1;
  }
#elif DETHROW_BORROWS_BLOCKS
  if (void* memory = borrow ? borrow(size) : nullptr) return memory;
#endif
  if (void* memory = take_one_of(ordinary_blocks, DETHROW_BLOCKS, size)) return memory;
  fatal(DETHROW_HOSTED ? "dethrow: out of storage; raise DETHROW_BLOCKS or DETHROW_BLOCK_BYTES\n"
                       : "dethrow: out of storage\n");
}

DETHROW_INLINE void* allocate(size_t size) {
#if DETHROW_HOSTED
  Block* spare = static_cast<Block*>(DETHROW_CONTEXT()->spare_block);
  if (DETHROW_LIKELY(size <= sizeof(Block::bytes) && spare && take(*spare))) return spare->bytes;
#endif
  return allocate_anywhere(size);
}

// A record that is never freed leaves the blocks to those that are, if it can.
inline void* allocate_for_good(size_t size) {
#ifndef DETHROW_NO_HEAP
  if (void* memory = DETHROW_ALLOCATE(size)) return memory;
#elif DETHROW_BORROWS_BLOCKS
  if (void* memory = borrow ? borrow(size) : nullptr) return memory;
#endif
  return allocate(size);
}

inline void deallocate(void* memory) {
  BlockHeader* header = static_cast<BlockHeader*>(memory) - 1;
#ifndef DETHROW_NO_HEAP
  if (DETHROW_UNLIKELY(header->on_heap)) return DETHROW_FREE(header);
#endif
#if DETHROW_HOSTED
  DETHROW_CONTEXT()->spare_block = header;
#endif
  __atomic_store_n(&header->taken, 0, __ATOMIC_RELEASE);
}

// A type's alignment divides its size, so room for an object can be made before its type is known.
constexpr size_t largest_alignment = DETHROW_HOSTED ? 4096 : storage_alignment;
constexpr size_t alignment_for(size_t size) { return (size | largest_alignment) & -(size | largest_alignment); }

// What an object of this size may have to skip, in order to be aligned.
constexpr size_t slack_for(size_t size) {
  return largest_alignment > storage_alignment && alignment_for(size) > storage_alignment ? alignment_for(size) - 1 : 0;
}

// A Record, then room for an object of this size, directly before which is a pointer to the Record.
template <class Record> constexpr size_t room_before_object() {
  return (sizeof(Record) + sizeof(void*) + storage_alignment - 1) & -storage_alignment;
}

template <class Record> DETHROW_INLINE Record* place_object(void* memory, size_t slack, void*& object) {
  char* const earliest = static_cast<char*>(memory) + room_before_object<Record>();
  object = earliest + (-reinterpret_cast<uintptr_t>(earliest) & slack);
  static_cast<void**>(object)[-1] = memory;
  return static_cast<Record*>(memory);
}

template <class Record>
DETHROW_INLINE Record* allocate_with_object(size_t size, void*& object, bool may_be_overaligned = true) {
  const size_t slack = may_be_overaligned ? slack_for(size) : 0;
  return place_object<Record>(allocate(room_before_object<Record>() + size + slack), slack, object);
}

template <class Record, class T> DETHROW_INLINE Record* record_of(T* object) {
  static_assert(alignof(T) <= largest_alignment, "dethrow cannot store an object that is aligned this strictly");
  return static_cast<Record*>(static_cast<void**>(erase(object))[-1]);
}

}  // namespace dethrow

#endif
